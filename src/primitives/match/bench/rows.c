#include "blocks/tree/bench/streams.h"

static pfx_status pose_match(pfx_problem *problem) {
    const pfx_match_desc *desc = problem->desc;
    pfx_reference_tree tree;
    PFX_TRY(pfx_give_events(problem, desc->byte_events, &tree));
    if (!(tree.out = pfx_expect(problem, PFX_ROLE_OUT, 4, tree.count)))
        return PFX_NO_MEMORY;
    pfx_reference_match(&tree);
    return PFX_SUCCESS;
}

static pfx_status match_on_cpu(pfx_bench *bench, pfx_problem *problem) {
    (void)bench;
    const pfx_problem_array *arrays = problem->arrays;
    pfx_reference_match(&(pfx_reference_tree){.events = arrays[PFX_ROLE_EVENTS].data,
                                              .count = problem->count,
                                              .out = arrays[PFX_ROLE_OUT].data});
    return PFX_SUCCESS;
}

static pfx_status measure_cpu(pfx_bench *bench, pfx_problem *problem,
                              pfx_measurement *measurement) {
    PFX_TRY(pfx_pose_problem(problem));
    return pfx_time_on_host(bench, problem, match_on_cpu, measurement);
}

#define MATCH(bytes) PFX_ROW_OF(match, pfx_match_desc, .byte_events = (bytes)), .pose = pose_match

const pfx_bench_row pfx_match_rows[] = {
    {"match/walk", "1 " PFX_BENCH_RAGGED " 2^10 2^20", MATCH(true), .data = PFX_STREAM_WALK},
    PFX_TREE_ROWS("match", "2^28 2^16 1677722", MATCH, measure_cpu, 1 + 4),
    {0},
};
