#include "sorted.h"

static pfx_status compute(pfx_cli_work *work) {
    const pfx_cli_call *call = work->call;
    const pfx_cli_array *first = &work->side, *second = &work->in;
    PFX_TRY(pfx_cli_read_sorted_pair(work, call->leading));
    PFX_TRY(pfx_cli_expect_sorted(call, call->operand, second));
    PFX_TRY(pfx_cli_make_array(&first->layout, first->count + second->count, &work->out));

    pfx_merge_desc desc = {.key = first->layout.scalars[0].type,
                           .descending = pfx_cli_given(call, "descending") != NULL};
    pfx_arrays arrays = {.in = first->data,
                         .second_in = second->data,
                         .second_count = second->count,
                         .out = work->out.data};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_merge_arrays(work->device, &desc, &arrays, first->count));
    return pfx_cli_write_array(call, &work->out);
}

const pfx_cli_command pfx_cli_merge = {
    .name = "merge",
    .leading = "A",
    .operand = "B",
    .summary = "Merge two sorted arrays, taking A's first on a tie",
    .options = {{"descending", NULL, "both have the largest first"}, PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
