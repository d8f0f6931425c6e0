#include "blocks/tree/bench/streams.h"

#include <math.h>

static pfx_status pose_clip(pfx_problem *problem) {
    const pfx_clip_desc *desc = problem->desc;
    pfx_reference boxes = pfx_clip_reference(desc->type);
    pfx_reference_tree tree;
    PFX_TRY(pfx_give_boxes(problem, desc->byte_events, &boxes, &tree));
    return pfx_reference_scan_down(&boxes, &tree);
}

static pfx_status clip_on_cpu(pfx_bench *bench, pfx_problem *problem) {
    (void)bench;
    const pfx_problem_array *arrays = problem->arrays;
    const uint8_t *events = arrays[PFX_ROLE_EVENTS].data;
    const pfx_bench_box *in = arrays[PFX_ROLE_IN].data;
    pfx_bench_box *out = arrays[PFX_ROLE_OUT].data, *root = arrays[PFX_ROLE_SCRATCH].data,
                  *top = root;
    *root = (pfx_bench_box){-INFINITY, -INFINITY, INFINITY, INFINITY};
    for (size_t i = 0; i < problem->count; i++) {
        top -= events[i] == PFX_CLOSE && top > root;
        pfx_bench_box clip = *top;
        if (events[i] != PFX_CLOSE)
            clip = (pfx_bench_box){pfx_larger(clip.x0, in[i].x0), pfx_larger(clip.y0, in[i].y0),
                                   pfx_smaller(clip.x1, in[i].x1), pfx_smaller(clip.y1, in[i].y1)};
        if (events[i] == PFX_OPEN)
            *++top = clip;
        out[i] = clip.x0 < clip.x1 && clip.y0 < clip.y1 ? clip : (pfx_bench_box){0};
    }
    return PFX_SUCCESS;
}

static pfx_status measure_cpu(pfx_bench *bench, pfx_problem *problem,
                              pfx_measurement *measurement) {
    return pfx_measure_with_stack(bench, problem, clip_on_cpu, measurement);
}

#define CLIP(bytes)                                                                                \
    PFX_ROW_OF(clip, pfx_clip_desc, .type = PFX_F32, .byte_events = (bytes)), .pose = pose_clip

const pfx_bench_row pfx_clip_rows[] = {
    PFX_TREE_ROWS("clip", "2^10 2^16 1677722", CLIP, measure_cpu, 1 + 2 * sizeof(pfx_bench_box)),
    {0},
};
