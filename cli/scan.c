#include "fold.h"

static pfx_status scan(pfx_cli_work *work, const pfx_cli_fold *fold) {
    PFX_TRY(pfx_cli_make_results(work, &fold->layout.out));
    bool exclusive = pfx_cli_given(work->call, "exclusive") != NULL;
    bool reverse = pfx_cli_given(work->call, "reverse") != NULL;
    if (fold->offsets) {
        pfx_segmented_desc desc = {PFX_CLI_MONOID_OF(fold), .exclusive = exclusive,
                                   .reverse = reverse, .in_place = true};
        pfx_arrays arrays = pfx_cli_segmented_arrays(work, fold);
        return pfx_segmented_scan_arrays(work->device, &desc, &arrays, work->in.count);
    }
    pfx_scan_desc desc = {PFX_CLI_MONOID_OF(fold), PFX_CLI_ALONG(fold->axis),
                          .exclusive = exclusive, .reverse = reverse, .in_place = true};
    return pfx_scan(work->device, &desc, work->in.data, work->out.data, work->in.count);
}

static pfx_status compute(pfx_cli_work *work) {
    return pfx_cli_run_fold(work, scan);
}

const pfx_cli_command pfx_cli_scan = {
    .name = "scan",
    .operand = "IN",
    .summary = "Fold every prefix of an array",
    .options = {{"exclusive", NULL, "leave element i out of result i"},
                {"reverse", NULL, "start from the end"},
                PFX_CLI_FOLD_OPTIONS},
    .compute = compute,
};
