/* Grouping u32 keys: tokens by expert, particles by cell. A row's name has its number of groups. */
#include "primitives/group/bench/keys.h"

uint32_t *pfx_give_group_keys(pfx_problem *problem, pfx_role role, uint32_t groups,
                              uint32_t **offsets) {
    uint32_t *keys = pfx_give_keys(problem, role, problem->row->data, 32, 4, problem->count);
    uint32_t *starts = *offsets = pfx_problem_memory(problem, 4 * (groups + 1ULL));
    if (!keys || !starts)
        return NULL;
    memset(starts, 0, 4 * (groups + 1ULL));
    for (uint64_t i = 0; i < problem->count; i++) {
        keys[i] = (uint64_t)keys[i] * groups >> 32;
        starts[keys[i] + 1]++;
    }
    for (uint32_t group = 0; group < groups; group++)
        starts[group + 1] += starts[group];
    return keys;
}

static pfx_status pose_group(pfx_problem *problem) {
    uint32_t groups = ((const pfx_group_desc *)problem->desc)->groups, *next = NULL;
    const uint32_t *keys = pfx_give_group_keys(problem, PFX_ROLE_IN, groups, &next);
    uint32_t *offsets = pfx_expect(problem, PFX_ROLE_OFFSETS_OUT, 4, groups + 1ULL);
    uint32_t *order = pfx_expect(problem, PFX_ROLE_OUT, 4, problem->count);
    if (!keys || !offsets || !order)
        return PFX_NO_MEMORY;
    memcpy(offsets, next, 4 * (groups + 1ULL));
    for (uint32_t i = 0; i < problem->count; i++)
        order[next[keys[i]]++] = i;
    return PFX_SUCCESS;
}

#define ROW(name, lengths, bound, keys)                                                            \
    {                                                                                              \
        "group/" name, lengths, PFX_ROW_OF(group, pfx_group_desc, .groups = (bound)),              \
            .pose = pose_group, .data = PFX_KEYS_##keys                                            \
    }

const pfx_bench_row pfx_group_rows[] = {
    ROW("8", "2^12", 8, UNIFORM),
    ROW("256", "2^12 2^15 2^17 2^20 2^24", 256, UNIFORM),
    ROW("256/equal", "2^15 2^24", 256, EQUAL),
    ROW("2^18", "2^16 2^20", 1 << 18, UNIFORM),
    ROW("2^21", "2^22 2^24", 1 << 21, UNIFORM),
    ROW("2^21/few", "2^24", 1 << 21, FEW),
    {0},
};
