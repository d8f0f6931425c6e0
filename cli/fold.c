#include "fold.h"

#include "scalar.h"

#include <prefixa/core.h>

static const char *op_name(unsigned op) {
    return pfx_op_name((pfx_op)op);
}

static pfx_status choose_op(const pfx_cli_call *call, pfx_cli_fold *fold) {
    const char *name = pfx_cli_given(call, "op");
    unsigned op = PFX_ADD;
    if (name && pfx_cli_given(call, "monoid"))
        return pfx_fail(PFX_CLI_USAGE, "give either --op or --monoid, not both");
    if (name)
        PFX_TRY(pfx_cli_choose("--op", name, op_name, &op));
    fold->monoid.op = (pfx_op)op;
    fold->last_of_tie = pfx_cli_given(call, "last-of-tie") != NULL;
    fold->bare_indices = pfx_cli_given(call, "indices") != NULL;
    bool is_indexed = op == PFX_ARGMIN || op == PFX_ARGMAX;
    if (!is_indexed && (fold->last_of_tie || fold->bare_indices))
        return pfx_fail(PFX_CLI_USAGE, "--%s needs --op argmin or argmax",
                        fold->last_of_tie ? "last-of-tie" : "indices");
    if (is_indexed && pfx_cli_given(call, "out-type"))
        return pfx_fail(PFX_CLI_USAGE, "%s gives an index, so leave out --out-type", name);
    return PFX_SUCCESS;
}

/* As in NumPy, integers are added and multiplied in 64 bits, unless the user names a type. */
static pfx_type arithmetic_type(const pfx_cli_work *work, const pfx_monoid_desc *monoid) {
    char kind = pfx_cli_format_of(monoid->in_type).kind;
    if (kind == 'f' || (monoid->op != PFX_ADD && monoid->op != PFX_MUL) || monoid->out_type ||
        pfx_cli_given(work->call, "type"))
        return monoid->in_type;
    return kind == 'i' || work->in.is_bool ? PFX_I64 : PFX_U64;
}

static pfx_status read_for_builtin(pfx_cli_work *work, pfx_cli_fold *fold) {
    pfx_monoid_desc *monoid = &fold->monoid;
    PFX_TRY(pfx_cli_given_type(work->call, "out-type", &monoid->out_type));
    PFX_TRY(pfx_cli_read_input(work->call, NULL, &work->in));
    monoid->in_type = work->in.layout.scalars[0].type;
    monoid->type = arithmetic_type(work, monoid);
    PFX_TRY(pfx_layout_elements(monoid, &fold->layout));
    if (fold->bare_indices)
        fold->layout.out = pfx_cli_scalar_layout(PFX_U32);
    return PFX_SUCCESS;
}

pfx_status pfx_cli_read_for_wgsl(pfx_cli_work *work, const char *option,
                                 pfx_status (*lay_out)(const pfx_monoid_desc *types,
                                                       pfx_monoid_layout *layout),
                                 pfx_monoid_desc *types, pfx_monoid_layout *layout) {
    const pfx_cli_call *call = work->call;
    pfx_type in_type, out_type;
    PFX_TRY(pfx_cli_given_type(call, "type", &in_type));
    PFX_TRY(pfx_cli_given_type(call, "out-type", &out_type));
    PFX_TRY(pfx_cli_check_stdin(call, option));
    PFX_TRY(pfx_cli_load(pfx_cli_given(call, option), PFX_MAX_WGSL_BYTES, &work->file));
    PFX_TRY(pfx_cli_expect_text(&work->file));
    types->wgsl = work->file.data;
    PFX_TRY(lay_out(types, layout));
    if (layout->out.bytes == 0)
        return pfx_fail(PFX_CLI_FAILED, "%s: 'finish' must give a result for a command to write",
                        work->file.name);

    /* A type that only repeats what the WGSL says is not passed on. */
    if (pfx_cli_format_of(in_type).bytes < 4)
        types->in_type = in_type;
    if (!pfx_cli_is_all(&layout->out, out_type))
        types->out_type = out_type;
    PFX_TRY(lay_out(types, layout));
    return pfx_cli_read_input(call, &layout->in, &work->in);
}

static pfx_status prepare(pfx_cli_work *work, pfx_cli_fold *fold) {
    PFX_TRY(choose_op(work->call, fold));
    PFX_TRY(pfx_cli_check_stdin(work->call, "segments"));
    PFX_TRY(pfx_cli_given(work->call, "monoid")
                ? pfx_cli_read_for_wgsl(work, "monoid", pfx_layout_elements, &fold->monoid,
                                        &fold->layout)
                : read_for_builtin(work, fold));
    PFX_TRY(pfx_cli_find_axis(work->call, &work->in, &fold->axis));
    PFX_TRY(pfx_cli_read_segments(work, &fold->offsets, &fold->segment_count));
    return pfx_cli_open_device(work);
}

/* Puts the library's errors in the terms of the command line. */
static pfx_status explain(pfx_status status, const pfx_cli_work *work, const pfx_cli_fold *fold) {
    if (status.code == PFX_ERROR_UNSUPPORTED && fold->monoid.type == PFX_F64)
        return pfx_fail(status.code, "%s (--type f32 converts the input)", status.message);
    return pfx_cli_name_wgsl(work, status);
}

/* Bools are folded as bytes, whose identity may be 255. */
static void keep_bools(pfx_cli_array *out) {
    out->is_bool = true;
    for (size_t i = 0; i < out->count; i++)
        out->data[i] = (char)(out->data[i] != 0);
}

pfx_status pfx_cli_run_fold(pfx_cli_work *work,
                            pfx_status (*apply)(pfx_cli_work *work, const pfx_cli_fold *fold)) {
    pfx_cli_fold fold = {0};
    pfx_status status = prepare(work, &fold);
    if (status.code == PFX_OK)
        status = apply(work, &fold);
    PFX_TRY(explain(status, work, &fold));
    if (work->in.is_bool && work->out.layout.bytes == 1 && !fold.monoid.out_type)
        keep_bools(&work->out);
    return pfx_cli_write_array(work->call, &work->out);
}

pfx_arrays pfx_cli_segmented_arrays(const pfx_cli_work *work, const pfx_cli_fold *fold) {
    return (pfx_arrays){.in = work->in.data,
                        .out = work->out.data,
                        .offsets = fold->offsets,
                        .segment_count = fold->segment_count};
}
