/* Sums of f32s by u32 keys. The elements are 0, 1 or -1, so that any order gives the same bits. */
#include "primitives/group/bench/keys.h"

enum { SPARSE_GROUPS = 1 << 20, SPARSE_STEP = 4093 }; /* Such keys spread over all 32 bits. */

/* Leaves only the groups that have elements. */
static pfx_status make_sparse(pfx_problem *problem, uint32_t *keys, const uint32_t *offsets,
                              const float *sums) {
    uint32_t *distinct = pfx_expect(problem, PFX_ROLE_KEYS_OUT, 4, problem->count);
    uint32_t *found = pfx_expect(problem, PFX_ROLE_COUNT_OUT, 4, 1);
    float *out = pfx_expect(problem, PFX_ROLE_OUT, 4, problem->count);
    if (!distinct || !found || !out)
        return PFX_NO_MEMORY;
    for (uint64_t i = 0; i < problem->count; i++)
        keys[i] *= SPARSE_STEP;
    *found = 0;
    for (uint32_t group = 0; group < SPARSE_GROUPS; group++) {
        if (offsets[group] < offsets[group + 1]) {
            distinct[*found] = group * SPARSE_STEP;
            out[(*found)++] = sums[group];
        }
    }
    problem->arrays[PFX_ROLE_KEYS_OUT].count = problem->arrays[PFX_ROLE_OUT].count = *found;
    return PFX_SUCCESS;
}

static pfx_status pose_sums(pfx_problem *problem) {
    uint32_t bound = ((const pfx_group_reduce_desc *)problem->desc)->groups;
    uint32_t groups = bound ? bound : SPARSE_GROUPS, *offsets = NULL;
    uint32_t *keys = pfx_give_group_keys(problem, PFX_ROLE_KEYS_IN, groups, &offsets);
    float *in = pfx_give(problem, PFX_ROLE_IN, 4, problem->count);
    float *sums = bound ? pfx_expect(problem, PFX_ROLE_OUT, 4, groups)
                        : pfx_problem_memory(problem, 4ULL * groups);
    if (!keys || !in || !sums)
        return PFX_NO_MEMORY;
    memset(sums, 0, 4ULL * groups);
    for (uint64_t i = 0; i < problem->count; i++)
        sums[keys[i]] += in[i] = (float)(pfx_random(8, i) % 3) - 1;
    return bound ? PFX_SUCCESS : make_sparse(problem, keys, offsets, sums);
}

#define ROW(name, lengths, bound, keys)                                                            \
    {                                                                                              \
        "group-reduce/f32/" name, lengths,                                                         \
            PFX_ROW_OF(group_reduce, pfx_group_reduce_desc, .type = PFX_F32, .groups = (bound)),   \
            .pose = pose_sums, .data = PFX_KEYS_##keys                                             \
    }

const pfx_bench_row pfx_group_reduce_rows[] = {
    ROW("16", "2^24", 16, UNIFORM),
    ROW("1000", "2^12 2^16 2^20 2^24", 1000, UNIFORM),
    ROW("1000/equal", "2^24", 1000, EQUAL),
    ROW("2^16", "2^24", 1 << 16, UNIFORM),
    ROW("2^20", "2^20 2^24", 1 << 20, UNIFORM),
    ROW("2^20/few", "2^24", 1 << 20, FEW),
    ROW("any-keys", "2^16 2^24", 0, UNIFORM),
    {0},
};
