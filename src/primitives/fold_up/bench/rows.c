#include "blocks/tree/bench/streams.h"

static pfx_status pose_fold_up(pfx_problem *problem) {
    const pfx_fold_up_desc *desc = problem->desc;
    pfx_reference_tree tree;
    PFX_TRY(pfx_give_boxes(problem, desc->byte_events, problem->row->monoid, &tree));
    return pfx_reference_fold_up(problem->row->monoid, &tree);
}

static pfx_bench_box unite(pfx_bench_box a, pfx_bench_box b) {
    return (pfx_bench_box){pfx_smaller(a.x0, b.x0), pfx_smaller(a.y0, b.y0), pfx_larger(a.x1, b.x1),
                           pfx_larger(a.y1, b.y1)};
}

/* Backwards, so that each result is known when its event is reached. */
static pfx_status fold_up_on_cpu(pfx_bench *bench, pfx_problem *problem) {
    (void)bench;
    const pfx_problem_array *arrays = problem->arrays;
    const uint8_t *events = arrays[PFX_ROLE_EVENTS].data;
    const pfx_bench_box *in = arrays[PFX_ROLE_IN].data;
    pfx_bench_box *out = arrays[PFX_ROLE_OUT].data, *root = arrays[PFX_ROLE_SCRATCH].data,
                  *top = root, nothing;
    memcpy(&nothing, &pfx_bounds_reference.identity, sizeof nothing);
    pfx_bench_box inside = nothing;
    for (size_t i = problem->count; i-- > 0;) {
        if (events[i] == PFX_CLOSE) {
            *top++ = inside;
            out[i] = inside = nothing;
            continue;
        }
        inside = unite(in[i], inside);
        out[i] = events[i] == PFX_OPEN ? inside : in[i];
        if (events[i] == PFX_OPEN && top > root)
            inside = unite(inside, *--top);
    }
    return PFX_SUCCESS;
}

static pfx_status measure_cpu(pfx_bench *bench, pfx_problem *problem,
                              pfx_measurement *measurement) {
    return pfx_measure_with_stack(bench, problem, fold_up_on_cpu, measurement);
}

#define FOLD_UP(bytes)                                                                             \
    PFX_ROW_OF(fold_up, pfx_fold_up_desc, .byte_events = (bytes)),                                 \
        .monoid = &pfx_bounds_reference, .pose = pose_fold_up

const pfx_bench_row pfx_fold_up_rows[] = {
    PFX_TREE_ROWS("fold-up", "2^16 1677722", FOLD_UP, measure_cpu, 1 + 2 * sizeof(pfx_bench_box)),
    {0},
};
