/* The offsets of sorted keys: u32 cells, and u64 keys of (tile, depth). */
#include "primitives/group/bench/keys.h"

static pfx_status pose_offsets(pfx_problem *problem) {
    const pfx_group_offsets_desc *desc = problem->desc;
    uint32_t bytes = desc->key == PFX_U64 ? 8 : 4, *starts = NULL;
    bool is_made = pfx_give_group_keys(problem, PFX_ROLE_IN, desc->groups, &starts);
    char *keys = pfx_give(problem, PFX_ROLE_IN, bytes, problem->count);
    uint32_t *offsets = pfx_expect(problem, PFX_ROLE_OFFSETS_OUT, 4, desc->groups + 1ULL);
    if (!is_made || !keys || !offsets)
        return PFX_NO_MEMORY;
    memcpy(offsets, starts, 4 * (desc->groups + 1ULL));
    for (uint64_t group = 0; group < desc->groups; group++) {
        for (uint64_t i = offsets[group]; i < offsets[group + 1]; i++) {
            uint64_t key = group << desc->begin_bit | (desc->begin_bit ? i : 0);
            memcpy(keys + i * bytes, &key, bytes);
        }
    }
    return PFX_SUCCESS;
}

#define ROW(name, lengths, keys, ...)                                                              \
    {                                                                                              \
        "group-offsets/" name, lengths,                                                            \
            PFX_ROW_OF(group_offsets, pfx_group_offsets_desc, __VA_ARGS__),                        \
            .pose = pose_offsets, .data = PFX_KEYS_##keys                                          \
    }

const pfx_bench_row pfx_group_offsets_rows[] = {
    ROW("2^21", "2^16 2^24", UNIFORM, .groups = 1 << 21),
    ROW("2^21/few", "2^24", FEW, .groups = 1 << 21),
    ROW("tiles", "2^20 2^24", UNIFORM, .groups = 8160, .key = PFX_U64, .begin_bit = 32),
    {0},
};
