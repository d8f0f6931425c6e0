/* --axis, for any command that can work along one dimension of its input. */
#ifndef PFX_CLI_AXIS_H
#define PFX_CLI_AXIS_H

#include "array.h"

/* A command that lists this gets an input with a shape whenever it is given. */
// clang-format off
#define PFX_CLI_AXIS_OPTION {"axis", "N", "work along this axis of a .npy file or a table; -1 is the last"}
// clang-format on

typedef struct pfx_cli_axis {
    uint32_t outer, length, inner; /* For a descriptor. All 0 without --axis. */
    size_t lines;                  /* 1 without --axis. */
    size_t index;                  /* In `shape`, */
    pfx_cli_shape shape;           /* which is the input's. */
} pfx_cli_axis;

/* The three members of a descriptor. */
#define PFX_CLI_ALONG(axis) .outer = (axis).outer, .length = (axis).length, .inner = (axis).inner

pfx_status pfx_cli_find_axis(const pfx_cli_call *call, const pfx_cli_array *in, pfx_cli_axis *axis);

/* The shape of an output with `width` results for each line, or with one and no such axis. Without
 * --axis, both are flat. */
pfx_cli_shape pfx_cli_resized_shape(const pfx_cli_axis *axis, size_t width);
pfx_cli_shape pfx_cli_reduced_shape(const pfx_cli_axis *axis);

#endif
