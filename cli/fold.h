/* What reduce and scan share: a monoid from the options, and its input. */
#ifndef PFX_CLI_FOLD_H
#define PFX_CLI_FOLD_H

#include "work.h"

// clang-format off
#define PFX_CLI_FOLD_OPTIONS                                                                       \
    {"op", "OP", "add (the default), mul, min, max, and, or, xor, argmin or argmax"},              \
    {"monoid", "FILE.wgsl", "your own monoid, in place of --op"},                                  \
    {"segments", "FILE", "fold each segment alone; FILE has their CSR offsets"},                   \
    {"type", "T", "read numbers as u32, i32, f32, u64, i64, f16 or f64"},                         \
    PFX_CLI_COLUMN_OPTION
// clang-format on

typedef struct pfx_cli_fold {
    pfx_type type;
    pfx_op op;
    const char *wgsl;
    pfx_layout out_layout;
    const uint32_t *offsets; /* NULL without --segments. */
    size_t segment_count;
} pfx_cli_fold;

/* Reads `in` and opens the device, has `apply` make `out`, and writes that. */
pfx_status pfx_cli_run_fold(pfx_cli_work *work,
                            pfx_status (*apply)(pfx_cli_work *work, const pfx_cli_fold *fold));

/* The arrays of a segmented call. */
pfx_arrays pfx_cli_segmented_arrays(const pfx_cli_work *work, const pfx_cli_fold *fold);

#endif
