/* Merges of two arrays of the shape's length. */
#include "blocks/order/bench/sorted.h"

static pfx_status pose_merge(pfx_problem *problem) {
    uint64_t count = problem->count;
    bool has_values = ((const pfx_merge_desc *)problem->desc)->value_bytes;
    const uint32_t *keys[] = {pfx_give_sorted(problem, PFX_ROLE_IN, count, count),
                              pfx_give_sorted(problem, PFX_ROLE_SECOND_IN, count, count)};
    uint32_t *merged = pfx_expect(problem, PFX_ROLE_OUT, 4, 2 * count);
    uint32_t *values[2] = {NULL}, *moved = NULL;
    if (has_values) {
        values[0] = pfx_give(problem, PFX_ROLE_VALUES_IN, 4, count);
        values[1] = pfx_give(problem, PFX_ROLE_SECOND_VALUES_IN, 4, count);
        moved = pfx_expect(problem, PFX_ROLE_VALUES_OUT, 4, 2 * count);
    }
    if (!keys[0] || !keys[1] || !merged || (has_values && !(values[0] && values[1] && moved)))
        return PFX_NO_MEMORY;

    for (uint64_t taken[2] = {0}, i = 0; i < 2 * count; i++) {
        int side = taken[0] == count || (taken[1] < count && keys[1][taken[1]] < keys[0][taken[0]]);
        if (has_values)
            moved[i] = values[side][taken[side]] = (uint32_t)pfx_random(1, i);
        merged[i] = keys[side][taken[side]++];
    }
    return PFX_SUCCESS;
}

#define MERGE(...) PFX_ROW_OF(merge, pfx_merge_desc, __VA_ARGS__), .pose = pose_merge

const pfx_bench_row pfx_merge_rows[] = {
    {"merge/u32", "2^15 2^19 2^23 2^27", MERGE(.key = PFX_U32)},
    {"merge/f32", "2^27", MERGE(.key = PFX_F32)},
    {"merge/pairs", "2^23 2^26", MERGE(.value_bytes = 4)},
    {0},
};
