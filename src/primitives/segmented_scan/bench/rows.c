#include "blocks/segments/bench/shapes.h"

#define ROW(way, name, lengths, shape)                                                             \
    {                                                                                              \
        "segments/scan/" name, lengths,                                                            \
            PFX_ROW_OF(segmented_scan, pfx_segmented_desc, .by = PFX_BY_##way),                    \
            .pose = pfx_pose_segmented_sums, .data = (shape)                                       \
    }
#define BY_KEYS(name, lengths, shape) ROW(KEYS, "keys/" name, lengths, shape)

const pfx_bench_row pfx_segmented_scan_rows[] = {
    ROW(OFFSETS, "offsets/mean-8", "2^28", PFX_MEAN_8),
    ROW(ROWS, "rows", "32768x1000 2^20x32 32x151936", PFX_ROWS),
    PFX_RUN_ROWS(BY_KEYS),
    {0},
};
