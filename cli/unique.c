#include "work.h"

static pfx_status compute(pfx_cli_work *work) {
    pfx_cli_array *values = &work->in, *lengths = &work->side;
    bool counts = pfx_cli_given(work->call, "counts") != NULL;
    PFX_TRY(pfx_cli_read_input(work->call, NULL, values));
    if (counts)
        PFX_TRY(pfx_cli_make_scalars(PFX_U32, values->count, lengths));

    uint32_t runs;
    pfx_unique_desc desc = {.type = values->layout.scalars[0].type,
                            .unsorted = pfx_cli_given(work->call, "unsorted") != NULL};
    pfx_arrays arrays = {.in = values->data,
                         .out = values->data,
                         .lengths = (uint32_t *)lengths->data,
                         .count_out = &runs};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_unique_arrays(work->device, &desc, &arrays, values->count));
    values->count = runs;
    if (counts)
        PFX_TRY(pfx_cli_join(values, lengths, &work->out));
    return pfx_cli_write_array(work->call, counts ? &work->out : values);
}

const pfx_cli_command pfx_cli_unique = {
    .name = "unique",
    .operand = "IN",
    .summary = "Collapse each run of equal elements into its first",
    .options = {{"counts", NULL, "print each run's length after its value"},
                {"unsorted", NULL, "sort first, to give each distinct element once"},
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
