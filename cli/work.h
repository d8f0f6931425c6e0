/* What a command on arrays holds while it runs. All of it is released afterwards, so the command
 * may return at its first failure. */
#ifndef PFX_CLI_WORK_H
#define PFX_CLI_WORK_H

#include "array.h"

struct pfx_cli_work {
    const pfx_cli_call *call;
    pfx_cli_file file;
    pfx_cli_array in, out;
    pfx_cli_array side; /* What goes with the elements: flags, offsets, lengths or events. */
    pfx_device *device;
};

/* Runs the command's `compute`. */
pfx_status pfx_cli_run_work(const pfx_cli_call *call);

/* Sets `device`. It comes after the reading, so that bad input is refused at once. */
pfx_status pfx_cli_open_device(pfx_cli_work *work);

/* Makes `out`, with a result for each element of `in` and with its shape. Where the two have one
 * size, `out` lies on `in`, for half the memory. */
pfx_status pfx_cli_make_results(pfx_cli_work *work, const pfx_layout *layout);

/* Puts the name of `file` before an error in its WGSL. */
pfx_status pfx_cli_name_wgsl(const pfx_cli_work *work, pfx_status status);

/* Refuses an option that names standard input, if IN does too. */
pfx_status pfx_cli_check_stdin(const pfx_cli_call *call, const char *option);

/* Reads the offsets of --segments into `side`, and checks them against `in`. Without that option it
 * does nothing. */
pfx_status pfx_cli_read_segments(pfx_cli_work *work, const uint32_t **offsets, size_t *segments);

#endif
