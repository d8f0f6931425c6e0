#include "work.h"

static pfx_status compute(pfx_cli_work *work) {
    pfx_cli_array *keys = &work->in, *indices = &work->out;
    bool wants_indices = pfx_cli_given(work->call, "indices") != NULL;
    PFX_TRY(pfx_cli_read_input(work->call, NULL, keys));
    if (wants_indices)
        PFX_TRY(pfx_cli_make_scalars(PFX_U32, keys->count, indices));

    pfx_sort_desc desc = {.key = keys->layout.scalars[0].type,
                          .values = wants_indices ? PFX_INDICES : PFX_NO_VALUES,
                          .descending = pfx_cli_given(work->call, "descending") != NULL,
                          .discard_keys = wants_indices,
                          .in_place = true};
    pfx_arrays arrays = {
        .in = keys->data, .out = wants_indices ? NULL : keys->data, .values_out = indices->data};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_sort_arrays(work->device, &desc, &arrays, keys->count));
    return pfx_cli_write_array(work->call, wants_indices ? indices : keys);
}

const pfx_cli_command pfx_cli_sort = {
    .name = "sort",
    .operand = "IN",
    .summary = "Sort numbers, keeping equal ones in their order",
    .options = {{"descending", NULL, "put the largest first"},
                {"indices", NULL, "print each number's index in IN, from 0, in its place"},
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
