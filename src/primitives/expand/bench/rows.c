/* The shape's length is the number of outputs, and the counts are the lengths of segments. */
#include "blocks/segments/bench/shapes.h"

static pfx_status pose_expand(pfx_problem *problem) {
    pfx_expand_desc *desc = problem->desc;
    uint64_t outputs = problem->count, owners = 0;
    const uint32_t *offsets = pfx_make_offsets(problem, &owners);
    uint32_t *given = desc->from_offsets ? pfx_give(problem, PFX_ROLE_OFFSETS, 4, owners + 1)
                                         : pfx_give(problem, PFX_ROLE_IN, 4, owners);
    uint32_t *out = pfx_expect(problem, PFX_ROLE_OUT, 4, outputs);
    uint32_t *count_out = pfx_expect(problem, PFX_ROLE_COUNT_OUT, 4, 1);
    if (!offsets || !given || !out || !count_out)
        return PFX_NO_MEMORY;
    if (desc->from_offsets)
        memcpy(given, offsets, 4 * (owners + 1));
    for (uint32_t owner = 0; owner < owners; owner++) {
        if (!desc->from_offsets)
            given[owner] = offsets[owner + 1] - offsets[owner];
        for (uint32_t i = offsets[owner]; i < offsets[owner + 1]; i++)
            out[i] = owner;
    }
    desc->out_capacity = *count_out = outputs;
    desc->capacity = problem->count = owners;
    return PFX_SUCCESS;
}

#define EXPAND(shape, offsets)                                                                     \
    PFX_ROW_OF(expand, pfx_expand_desc, .from_offsets = (offsets)), .pose = pose_expand,           \
                                                                    .data = (shape)

const pfx_bench_row pfx_expand_rows[] = {
    {"expand/mean-8", "2^16 2^20 2^24 2^27", EXPAND(PFX_MEAN_8, false)},
    {"expand/heavy-tail", "2^27", EXPAND(PFX_HEAVY_TAIL, false)},
    {"expand/mean-1000", "2^27", EXPAND(PFX_MEAN_1000, false)},
    {"expand/mostly-empty", "2^27", EXPAND(PFX_MOSTLY_EMPTY, false)},
    {"expand/offsets/mean-8", "2^27", EXPAND(PFX_MEAN_8, true)},
    {0},
};
