#include "blocks/segments/bench/shapes.h"

#define ROW(way, name, lengths, shape)                                                             \
    {                                                                                              \
        "segments/reduce/" name, lengths,                                                          \
            PFX_ROW_OF(segmented_reduce, pfx_segmented_desc, .by = PFX_BY_##way),                  \
            .pose = pfx_pose_segmented_sums, .data = (shape)                                       \
    }
#define BY_KEYS(name, lengths, shape) ROW(KEYS, "keys/" name, lengths, shape)

const pfx_bench_row pfx_segmented_reduce_rows[] = {
    ROW(OFFSETS, "offsets/length-1", "2^24 2^28", PFX_LENGTH_1),
    ROW(OFFSETS, "offsets/mean-8", "1 " PFX_BENCH_RAGGED " 2^10 2^16 2^20 2^24 2^28", PFX_MEAN_8),
    ROW(OFFSETS, "offsets/mean-1000", "2^16 2^20 2^24 2^28", PFX_MEAN_1000),
    ROW(OFFSETS, "offsets/heavy-tail", "30000 2^24 2^28", PFX_HEAVY_TAIL),
    ROW(OFFSETS, "offsets/mostly-empty", "2^24 2^28", PFX_MOSTLY_EMPTY),
    ROW(OFFSETS, "offsets/giant", "2^24 2^28", PFX_ONE_GIANT),
    ROW(ROWS, "rows", "32768x1000 2^20x32 32x151936", PFX_ROWS),
    PFX_RUN_ROWS(BY_KEYS),
    {0},
};
