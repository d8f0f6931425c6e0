/* What reduce and scan share: a monoid from the options, and its input. */
#ifndef PFX_CLI_FOLD_H
#define PFX_CLI_FOLD_H

#include "axis.h"
#include "work.h"

// clang-format off
#define PFX_CLI_MONOID_OPTIONS                                                                     \
    {"op", "OP", "add (the default), mul, min, max, and, or, xor, argmin or argmax"},              \
    {"monoid", "FILE.wgsl", "your own monoid, in place of --op"}
#define PFX_CLI_FOLD_OPTIONS                                                                       \
    PFX_CLI_MONOID_OPTIONS,                                                                        \
    {"indices", NULL, "with argmin or argmax, give the index without the value"},                  \
    {"last-of-tie", NULL, "with argmin or argmax, let the last of a tie win"},                     \
    {"segments", "FILE", "fold each segment alone; FILE has their CSR offsets"},                   \
    PFX_CLI_AXIS_OPTION,                                                                           \
    PFX_CLI_OUT_TYPE_OPTION,                                                                       \
    PFX_CLI_INPUT_OPTIONS
// clang-format on

typedef struct pfx_cli_fold {
    pfx_monoid_desc monoid;
    bool last_of_tie, bare_indices;
    pfx_monoid_layout layout;
    pfx_cli_axis axis;
    const uint32_t *offsets; /* NULL without --segments. */
    size_t segment_count;
} pfx_cli_fold;

/* The members that every descriptor of a fold has. */
#define PFX_CLI_MONOID_OF(fold)                                                                    \
    .type = (fold)->monoid.type, .op = (fold)->monoid.op, .wgsl = (fold)->monoid.wgsl,             \
    .in_type = (fold)->monoid.in_type, .out_type = (fold)->monoid.out_type,                        \
    .last_of_tie = (fold)->last_of_tie, .bare_indices = (fold)->bare_indices

/* Reads `in` and opens the device, has `apply` make `out`, and writes that. */
pfx_status pfx_cli_run_fold(pfx_cli_work *work,
                            pfx_status (*apply)(pfx_cli_work *work, const pfx_cli_fold *fold));

/* The arrays of a segmented call. */
pfx_arrays pfx_cli_segmented_arrays(const pfx_cli_work *work, const pfx_cli_fold *fold);

/* Reads the WGSL that `option` names, and then `in` as the elements that `lay_out` says it takes.
 * Sets `wgsl` and the narrow types in `types`, from --type and --out-type. */
pfx_status pfx_cli_read_for_wgsl(pfx_cli_work *work, const char *option,
                                 pfx_status (*lay_out)(const pfx_monoid_desc *types,
                                                       pfx_monoid_layout *layout),
                                 pfx_monoid_desc *types, pfx_monoid_layout *layout);

#endif
