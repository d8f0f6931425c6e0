/* Run-length encoding of u32s. */
#include "blocks/segments/bench/shapes.h"

static pfx_status pose_unique(pfx_problem *problem) {
    uint64_t runs = 0;
    const uint32_t *offsets = pfx_make_offsets(problem, &runs);
    uint32_t *lengths = pfx_expect(problem, PFX_ROLE_LENGTHS, 4, runs);
    if (!offsets || !lengths)
        return PFX_NO_MEMORY;
    problem->arrays[PFX_ROLE_LENGTHS].room = problem->count;
    for (uint64_t run = 0; run < runs; run++)
        lengths[run] = offsets[run + 1] - offsets[run];
    PFX_TRY(pfx_give_runs(problem, offsets, runs, PFX_ROLE_IN));
    return pfx_expect_runs(problem, runs, PFX_ROLE_OUT);
}

#define ROW(name, lengths, shape)                                                                  \
    {                                                                                              \
        "segments/run-length/" name, lengths,                                                      \
            PFX_ROW_OF(unique, pfx_unique_desc, .type = PFX_U32), .pose = pose_unique,             \
                                                                  .data = (shape)                  \
    }

const pfx_bench_row pfx_unique_rows[] = {PFX_RUN_ROWS(ROW), {0}};
