#include "scalar.h"
#include "work.h"

/* Leaves a byte for each flag at the start of the array's memory. */
static pfx_status read_flags(const char *path, size_t count, pfx_cli_array *flags) {
    PFX_TRY(pfx_cli_read_array(path, NULL, flags));
    if (flags->count != count)
        return pfx_fail(PFX_CLI_FAILED, "%s has %zu flags for %zu elements; give one for each",
                        path, flags->count, count);
    pfx_cli_format format = pfx_cli_format_of(flags->layout.scalars[0].type);
    for (size_t i = 0; i < count; i++) {
        pfx_cli_number flag = pfx_cli_load_number(format, flags->data + i * format.bytes);
        flags->data[i] = (char)(flag.is_real ? flag.real != 0 : flag.magnitude != 0);
    }
    return PFX_SUCCESS;
}

static pfx_status compute(pfx_cli_work *work) {
    pfx_cli_array *elements = &work->in, *flags = &work->side;
    const char *path = pfx_cli_given(work->call, "flags");
    if (!path)
        return pfx_fail(PFX_CLI_USAGE, "select needs --flags FILE");
    PFX_TRY(pfx_cli_check_stdin(work->call, "flags"));
    PFX_TRY(pfx_cli_read_input(work->call, NULL, elements));
    PFX_TRY(read_flags(path, elements->count, flags));

    uint32_t kept;
    pfx_select_desc desc = {.type = elements->layout.scalars[0].type, .byte_flags = true};
    pfx_arrays arrays = {
        .in = elements->data, .flags = flags->data, .out = elements->data, .count_out = &kept};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_select_arrays(work->device, &desc, &arrays, elements->count));
    elements->count = kept;
    return pfx_cli_write_array(work->call, elements);
}

const pfx_cli_command pfx_cli_select = {
    .name = "select",
    .operand = "IN",
    .summary = "Keep the elements whose flags are set",
    .options = {{"flags", "FILE", "a number for each element; any but 0 keeps it"},
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
