#include "work.h"

#include "progress.h"

#include <prefixa/core.h>
#include <stdlib.h>

pfx_status pfx_cli_run_work(const pfx_cli_call *call) {
    pfx_cli_work work = {.call = call};
    pfx_status status = call->command->compute(&work);
    pfx_close(work.device);
    free(work.file.memory);
    free(work.in.memory);
    free(work.out.memory);
    free(work.side.memory);
    return status;
}

pfx_status pfx_cli_open_device(pfx_cli_work *work) {
    pfx_cli_progress("Computing", 0, 0);
    return pfx_open(&work->call->open, &work->device);
}

pfx_status pfx_cli_make_results(pfx_cli_work *work, const pfx_layout *layout) {
    const pfx_cli_array *in = &work->in;
    if (layout->bytes == in->layout.bytes)
        work->out = (pfx_cli_array){.layout = *layout, .count = in->count, .data = in->data};
    else
        PFX_TRY(pfx_cli_make_array(layout, in->count, &work->out));
    work->out.shape = in->shape;
    return PFX_SUCCESS;
}

pfx_status pfx_cli_name_wgsl(const pfx_cli_work *work, pfx_status status) {
    if (status.code != PFX_ERROR_SHADER || !work->file.data)
        return status;
    return pfx_fail(status.code, "%s:%s", work->file.name, status.message);
}

pfx_status pfx_cli_check_stdin(const pfx_cli_call *call, const char *option) {
    const char *path = pfx_cli_given(call, option);
    if (path && pfx_cli_is_stdin(path) && pfx_cli_is_stdin(call->operand))
        return pfx_fail(PFX_CLI_USAGE, "--%s and IN cannot both be standard input", option);
    return PFX_SUCCESS;
}

pfx_status pfx_cli_read_segments(pfx_cli_work *work, const uint32_t **offsets, size_t *segments) {
    const char *path = pfx_cli_given(work->call, "segments");
    if (!path)
        return PFX_SUCCESS;
    pfx_layout word = pfx_cli_scalar_layout(PFX_U32);
    PFX_TRY(pfx_cli_read_array(path, &word, &work->side));
    if (work->side.count == 0)
        return pfx_fail(PFX_CLI_FAILED, "%s is empty; give one more offset than there are segments",
                        path);
    *offsets = (const uint32_t *)work->side.data;
    *segments = work->side.count - 1;
    pfx_status status = pfx_check_offsets(*offsets, *segments, work->in.count);
    return status.code == PFX_OK ? status : pfx_fail(status.code, "%s: %s", path, status.message);
}
