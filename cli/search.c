#include "sorted.h"

static pfx_status compute(pfx_cli_work *work) {
    const pfx_cli_call *call = work->call;
    const pfx_cli_array *keys = &work->side, *values = &work->in;
    const char *path = pfx_cli_given(call, "in");
    if (!path)
        return pfx_fail(PFX_CLI_USAGE, "search needs --in SORTED");
    PFX_TRY(pfx_cli_read_sorted_pair(work, path));
    PFX_TRY(pfx_cli_make_scalars(PFX_U32, values->count, &work->out));
    work->out.shape = values->shape;

    pfx_search_desc desc = {.key = keys->layout.scalars[0].type,
                            .descending = pfx_cli_given(call, "descending") != NULL,
                            .upper = pfx_cli_given(call, "right") != NULL,
                            .is_sorted = pfx_cli_sorted_until(call, values) == values->count};
    pfx_arrays arrays = {.in = values->data,
                         .second_in = keys->data,
                         .second_count = keys->count,
                         .out = work->out.data};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_search_arrays(work->device, &desc, &arrays, values->count));
    return pfx_cli_write_array(call, &work->out);
}

const pfx_cli_command pfx_cli_search = {
    .name = "search",
    .operand = "IN",
    .keeps_shape = true,
    .summary = "Find where each number would go in a sorted array",
    .options = {{"in", "SORTED", "the array to look in"},
                {"right", NULL, "go after equal numbers, and not before them"},
                {"descending", NULL, "SORTED has the largest first"},
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
