/* Segments of several shapes, one of which is a row's `data`. */
#ifndef PFX_BLOCKS_SEGMENTS_BENCH_SHAPES_H
#define PFX_BLOCKS_SEGMENTS_BENCH_SHAPES_H

#include "bench/bench.h"

typedef enum pfx_segment_shape {
    PFX_LENGTH_1,
    PFX_MEAN_2,
    PFX_MEAN_8,
    PFX_MEAN_1000,
    PFX_HEAVY_TAIL,   /* One in n is at least n long. */
    PFX_MOSTLY_EMPTY, /* 15 in 16, and about as many segments as elements. */
    PFX_ONE_GIANT,
    PFX_ROWS, /* Those of the case's shape. */
} pfx_segment_shape;

/* The start of each segment and then the end of the last, in the problem's memory, or NULL. */
uint32_t *pfx_make_offsets(pfx_problem *problem, uint64_t *segments);

/* Gives u32 keys, with a run of equal ones for each segment. */
pfx_status pfx_give_runs(pfx_problem *problem, const uint32_t *offsets, uint64_t segments,
                         pfx_role keys);

/* Expects the key of each run, and their number in `count_out`. */
pfx_status pfx_expect_runs(pfx_problem *problem, uint64_t segments, pfx_role keys);

/* Sums of u32s, by offsets, keys or rows. */
pfx_status pfx_pose_segmented_sums(pfx_problem *problem);

/* The rows by keys that several primitives have. ROW takes a name, lengths and a shape. */
#define PFX_RUN_ROWS(ROW)                                                                          \
    ROW("length-1", "2^25 2^28", PFX_LENGTH_1), ROW("mean-2", "2^25 2^28", PFX_MEAN_2),            \
        ROW("mean-8", "2^16 2^20 2^24 2^28", PFX_MEAN_8),                                          \
        ROW("mean-1000", "2^25 2^28", PFX_MEAN_1000), ROW("heavy-tail", "2^28", PFX_HEAVY_TAIL),   \
        ROW("giant", "2^28", PFX_ONE_GIANT)

#endif
