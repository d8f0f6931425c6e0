#include "fold.h"

static pfx_status reduce(pfx_cli_work *work, const pfx_cli_fold *fold) {
    size_t results = fold->offsets ? fold->segment_count : 1;
    PFX_TRY(pfx_cli_make_array(&fold->out_layout, results, &work->out));
    if (fold->offsets) {
        pfx_segmented_desc desc = {.type = fold->type, .op = fold->op, .wgsl = fold->wgsl};
        pfx_arrays arrays = pfx_cli_segmented_arrays(work, fold);
        return pfx_segmented_reduce_arrays(work->device, &desc, &arrays, work->in.count);
    }
    pfx_reduce_desc desc = {.type = fold->type, .op = fold->op, .wgsl = fold->wgsl};
    return pfx_reduce(work->device, &desc, work->in.data, work->out.data, work->in.count);
}

static pfx_status compute(pfx_cli_work *work) {
    return pfx_cli_run_fold(work, reduce);
}

const pfx_cli_command pfx_cli_reduce = {
    .name = "reduce",
    .operand = "IN",
    .summary = "Fold an array into one element",
    .options = {PFX_CLI_FOLD_OPTIONS},
    .compute = compute,
};
