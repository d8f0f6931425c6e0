/* The distinct values of unsorted u32s, of which there are up to 2^20, with their counts. */
#include "primitives/group/bench/keys.h"

enum { VALUES = 1 << 20, STEP = 4093 }; /* They spread over all 32 bits. */

static pfx_status pose_unsorted(pfx_problem *problem) {
    bool has_inverse = ((const pfx_unique_desc *)problem->desc)->inverse;
    uint32_t *ranks = NULL, *in = pfx_give_group_keys(problem, PFX_ROLE_IN, VALUES, &ranks);
    uint32_t *out = pfx_expect(problem, PFX_ROLE_OUT, 4, problem->count);
    uint32_t *lengths = pfx_expect(problem, PFX_ROLE_LENGTHS, 4, problem->count);
    uint32_t *found = pfx_expect(problem, PFX_ROLE_COUNT_OUT, 4, 1);
    uint32_t *inverse =
        has_inverse ? pfx_expect(problem, PFX_ROLE_INVERSE_OUT, 4, problem->count) : NULL;
    if (!in || !out || !lengths || !found || (has_inverse && !inverse))
        return PFX_NO_MEMORY;
    *found = 0;
    for (uint32_t value = 0; value < VALUES; value++) {
        uint32_t length = ranks[value + 1] - ranks[value];
        ranks[value] = *found;
        if (length) {
            out[*found] = value * STEP;
            lengths[(*found)++] = length;
        }
    }
    for (uint64_t i = 0; i < problem->count; i++) {
        if (inverse)
            inverse[i] = ranks[in[i]];
        in[i] *= STEP;
    }
    problem->arrays[PFX_ROLE_OUT].count = problem->arrays[PFX_ROLE_LENGTHS].count = *found;
    return PFX_SUCCESS;
}

const pfx_bench_row pfx_unsorted_unique_rows[] = {
    {"unique/unsorted", "2^16 2^24", PFX_ROW_OF(unique, pfx_unique_desc, .unsorted = true),
     .pose = pose_unsorted},
    {"unique/unsorted/inverse", "2^16 2^24",
     PFX_ROW_OF(unique, pfx_unique_desc, .unsorted = true, .inverse = true), .pose = pose_unsorted},
    {0},
};
