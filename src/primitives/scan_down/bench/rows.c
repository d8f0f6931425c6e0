#include "blocks/tree/bench/streams.h"

static pfx_status pose_scan_down(pfx_problem *problem) {
    const pfx_scan_down_desc *desc = problem->desc;
    pfx_reference_tree tree;
    PFX_TRY(pfx_give_boxes(problem, desc->byte_events, problem->row->monoid, &tree));
    return pfx_reference_scan_down(problem->row->monoid, &tree);
}

const pfx_bench_row pfx_scan_down_rows[] = {
    {"scan-down/walk", "1 2^16 1677722 2^24",
     PFX_ROW_OF(scan_down, pfx_scan_down_desc, .byte_events = true),
     .monoid = &pfx_bounds_reference, .pose = pose_scan_down, .data = PFX_STREAM_WALK},
    {0},
};
