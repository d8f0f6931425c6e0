#include "fold.h"

static pfx_status scan(pfx_cli_work *work, const pfx_cli_fold *fold) {
    const pfx_cli_array *in = &work->in;
    pfx_cli_array *out = &work->out;
    if (fold->out_layout.bytes == in->layout.bytes) /* In place, for half the memory. */
        *out = (pfx_cli_array){.layout = fold->out_layout, .count = in->count, .data = in->data};
    else
        PFX_TRY(pfx_cli_make_array(&fold->out_layout, in->count, out));

    bool exclusive = pfx_cli_given(work->call, "exclusive") != NULL;
    if (fold->offsets) {
        pfx_segmented_desc desc = {.type = fold->type,
                                   .op = fold->op,
                                   .wgsl = fold->wgsl,
                                   .exclusive = exclusive,
                                   .in_place = true};
        pfx_arrays arrays = pfx_cli_segmented_arrays(work, fold);
        return pfx_segmented_scan_arrays(work->device, &desc, &arrays, in->count);
    }
    pfx_scan_desc desc = {.type = fold->type,
                          .op = fold->op,
                          .wgsl = fold->wgsl,
                          .exclusive = exclusive,
                          .in_place = true};
    return pfx_scan(work->device, &desc, in->data, out->data, in->count);
}

static pfx_status compute(pfx_cli_work *work) {
    return pfx_cli_run_fold(work, scan);
}

const pfx_cli_command pfx_cli_scan = {
    .name = "scan",
    .operand = "IN",
    .summary = "Fold every prefix of an array",
    .options = {{"exclusive", NULL, "leave element i out of result i"}, PFX_CLI_FOLD_OPTIONS},
    .compute = compute,
};
