#include "fold.h"

#include <prefixa/core.h>

static const char *op_name(unsigned op) {
    return pfx_op_name((pfx_op)op);
}

static pfx_status read_for_builtin(pfx_cli_work *work, pfx_cli_fold *fold) {
    const char *name = pfx_cli_given(work->call, "op");
    unsigned op = PFX_ADD;
    if (name)
        PFX_TRY(pfx_cli_choose("--op", name, op_name, &op));
    PFX_TRY(pfx_cli_read_operands(work->call, (pfx_op)op, &work->in));
    fold->op = (pfx_op)op;
    fold->type = work->in.layout.scalars[0].type;
    pfx_monoid_layout layouts;
    PFX_TRY(pfx_layout_monoid(fold->type, fold->op, NULL, &layouts));
    fold->out_layout = layouts.out;
    return PFX_SUCCESS;
}

static pfx_status read_for_monoid(pfx_cli_work *work, const char *path, pfx_cli_fold *fold) {
    if (pfx_cli_given(work->call, "op"))
        return pfx_fail(PFX_CLI_USAGE, "give either --op or --monoid, not both");
    PFX_TRY(pfx_cli_load(path, PFX_MAX_WGSL_BYTES, &work->file));
    PFX_TRY(pfx_cli_expect_text(&work->file));
    fold->wgsl = work->file.data;
    pfx_monoid_layout layouts;
    PFX_TRY(pfx_layout_monoid(fold->type, fold->op, fold->wgsl, &layouts));
    fold->out_layout = layouts.out;
    return pfx_cli_read_input(work->call, &layouts.in, &work->in);
}

static pfx_status read_offsets(pfx_cli_work *work, const char *path, pfx_cli_fold *fold) {
    pfx_layout word = pfx_cli_scalar_layout(PFX_U32);
    PFX_TRY(pfx_cli_read_array(path, &word, &work->side));
    if (work->side.count == 0)
        return pfx_fail(PFX_CLI_FAILED, "%s is empty; give one more offset than there are segments",
                        path);
    fold->offsets = (const uint32_t *)work->side.data;
    fold->segment_count = work->side.count - 1;
    pfx_status status = pfx_check_offsets(fold->offsets, fold->segment_count, work->in.count);
    return status.code == PFX_OK ? status : pfx_fail(status.code, "%s: %s", path, status.message);
}

static pfx_status prepare(pfx_cli_work *work, pfx_cli_fold *fold) {
    const char *monoid = pfx_cli_given(work->call, "monoid");
    const char *segments = pfx_cli_given(work->call, "segments");
    PFX_TRY(pfx_cli_check_stdin(work->call, "monoid"));
    PFX_TRY(pfx_cli_check_stdin(work->call, "segments"));
    PFX_TRY(monoid ? read_for_monoid(work, monoid, fold) : read_for_builtin(work, fold));
    if (segments)
        PFX_TRY(read_offsets(work, segments, fold));
    return pfx_cli_open_device(work);
}

/* Puts the library's errors in the terms of the command line. */
static pfx_status explain(pfx_status status, const pfx_cli_work *work, const pfx_cli_fold *fold) {
    if (status.code == PFX_ERROR_UNSUPPORTED && fold->type == PFX_F64)
        return pfx_fail(status.code, "%s (--type f32 converts the input)", status.message);
    return pfx_cli_name_wgsl(work, status);
}

pfx_status pfx_cli_run_fold(pfx_cli_work *work,
                            pfx_status (*apply)(pfx_cli_work *work, const pfx_cli_fold *fold)) {
    pfx_cli_fold fold = {0};
    pfx_status status = prepare(work, &fold);
    if (status.code == PFX_OK)
        status = apply(work, &fold);
    PFX_TRY(explain(status, work, &fold));
    return pfx_cli_write_array(work->call, &work->out);
}

pfx_arrays pfx_cli_segmented_arrays(const pfx_cli_work *work, const pfx_cli_fold *fold) {
    return (pfx_arrays){.in = work->in.data,
                        .out = work->out.data,
                        .offsets = fold->offsets,
                        .segment_count = fold->segment_count};
}
