#include "blocks/tree/bench/streams.h"

#include "check/references/parallel.h"

pfx_status pfx_give_events(pfx_problem *problem, bool byte_events, pfx_reference_tree *tree) {
    size_t count = problem->count;
    void *given = pfx_give(problem, PFX_ROLE_EVENTS, byte_events ? 1 : 4, count);
    uint8_t *events = byte_events ? given : pfx_problem_memory(problem, count);
    if (!given || !events)
        return PFX_NO_MEMORY;
    pfx_generate_stream(problem->row->data, 1, count, events);
    for (size_t i = 0; !byte_events && i < count; i++)
        ((uint32_t *)given)[i] = events[i];
    *tree = (pfx_reference_tree){.events = events, .count = count};
    return PFX_SUCCESS;
}

pfx_status pfx_give_boxes(pfx_problem *problem, bool byte_events, const pfx_reference *monoid,
                          pfx_reference_tree *tree) {
    PFX_TRY(pfx_give_events(problem, byte_events, tree));
    void *in = pfx_give(problem, PFX_ROLE_IN, sizeof(pfx_bench_box), tree->count);
    tree->in = in;
    tree->out = pfx_expect(problem, PFX_ROLE_OUT, sizeof(pfx_bench_box), tree->count);
    if (!in || !tree->out)
        return PFX_NO_MEMORY;
    pfx_reference_generate_large(monoid, 1, tree->count, in);
    return PFX_SUCCESS;
}

/* It reads half of those bytes and writes the other half, in whole vectors. */
pfx_status pfx_measure_tree_copy(pfx_bench *bench, pfx_problem *problem,
                                 pfx_measurement *measurement) {
    return pfx_measure_copy(bench, problem, problem->count * problem->row->data / 32 * 4,
                            measurement);
}

pfx_status pfx_measure_with_stack(pfx_bench *bench, pfx_problem *problem, pfx_host_solver *loop,
                                  pfx_measurement *measurement) {
    void *stack = pfx_problem_memory(problem, (problem->count + 1) * sizeof(pfx_bench_box));
    problem->arrays[PFX_ROLE_SCRATCH].data = stack;
    PFX_TRY(stack ? pfx_pose_problem(problem) : PFX_NO_MEMORY);
    return pfx_time_on_host(bench, problem, loop, measurement);
}
