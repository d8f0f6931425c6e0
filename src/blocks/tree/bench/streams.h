/* What the tree primitives' rows share. A row's `data` is a pfx_stream. */
#ifndef PFX_BLOCKS_TREE_BENCH_STREAMS_H
#define PFX_BLOCKS_TREE_BENCH_STREAMS_H

#include "bench/bench.h"
#include "blocks/tree/check/reference.h"

typedef struct pfx_bench_box {
    float x0, y0, x1, y1;
} pfx_bench_box;

/* Gives the events, as bytes or as words, and describes them to a reference. */
pfx_status pfx_give_events(pfx_problem *problem, bool byte_events, pfx_reference_tree *tree);

/* The same, with a box for each event and room for the boxes that are expected. */
pfx_status pfx_give_boxes(pfx_problem *problem, bool byte_events, const pfx_reference *monoid,
                          pfx_reference_tree *tree);

/* A copy of as many bytes as the primitive reads and writes: the row's `data` for each event. */
pfx_status pfx_measure_tree_copy(pfx_bench *bench, pfx_problem *problem,
                                 pfx_measurement *measurement);

/* For `measure`: times a loop on one CPU thread, whose `scratch` holds a box for each event. */
pfx_status pfx_measure_with_stack(pfx_bench *bench, pfx_problem *problem, pfx_host_solver *loop,
                                  pfx_measurement *measurement);

static inline float pfx_larger(float a, float b) {
    return a > b ? a : b;
}

static inline float pfx_smaller(float a, float b) {
    return a < b ? a : b;
}

/* `OF(byte_events)` gives a row its primitive, and `on_cpu` measures one CPU thread. */
#define PFX_STREAM_ROWS(name, lengths, OF, on_cpu, stream)                                         \
    {name, lengths " 2^24", OF(true), .data = (stream)},                                           \
        {name "/u32-events", "2^24", OF(false), .data = (stream)}, {                               \
        name "/cpu", "2^24", OF(true), .data = (stream), .measure = (on_cpu)                       \
    }

/* Of the lengths, 1677722 is a tenth of 2^24. */
#define PFX_TREE_ROWS(name, lengths, OF, on_cpu, event_bytes)                                      \
    {name "/copy", lengths " 2^24", .data = (event_bytes), .measure = pfx_measure_tree_copy},      \
        PFX_STREAM_ROWS(name "/shallow", lengths, OF, on_cpu, PFX_STREAM_SHALLOW),                 \
        PFX_STREAM_ROWS(name "/walk", lengths, OF, on_cpu, PFX_STREAM_WALK),                       \
        PFX_STREAM_ROWS(name "/nested", lengths, OF, on_cpu, PFX_STREAM_NESTED), {                 \
        name "/stairs", "2^24", OF(true), .data = PFX_STREAM_STAIRS                                \
    }

#endif
