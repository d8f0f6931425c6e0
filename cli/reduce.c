#include "fold.h"

static pfx_status reduce(pfx_cli_work *work, const pfx_cli_fold *fold) {
    size_t results = fold->offsets ? fold->segment_count : fold->axis.lines;
    PFX_TRY(pfx_cli_make_array(&fold->layout.out, results, &work->out));
    work->out.shape = pfx_cli_reduced_shape(&fold->axis);
    if (fold->offsets) {
        pfx_segmented_desc desc = {PFX_CLI_MONOID_OF(fold)};
        pfx_arrays arrays = pfx_cli_segmented_arrays(work, fold);
        return pfx_segmented_reduce_arrays(work->device, &desc, &arrays, work->in.count);
    }
    pfx_reduce_desc desc = {PFX_CLI_MONOID_OF(fold), PFX_CLI_ALONG(fold->axis)};
    return pfx_reduce(work->device, &desc, work->in.data, work->out.data, work->in.count);
}

static pfx_status compute(pfx_cli_work *work) {
    return pfx_cli_run_fold(work, reduce);
}

const pfx_cli_command pfx_cli_reduce = {
    .name = "reduce",
    .operand = "IN",
    .summary = "Fold an array into one element, or each line along an axis",
    .options = {PFX_CLI_FOLD_OPTIONS},
    .compute = compute,
};
