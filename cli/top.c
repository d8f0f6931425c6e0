#include "axis.h"
#include "work.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static pfx_status compute(pfx_cli_work *work) {
    const pfx_cli_call *call = work->call;
    if (!*call->leading || call->leading[strspn(call->leading, "0123456789")])
        return pfx_fail(PFX_CLI_USAGE, "K is a whole number, not '%s'", call->leading);
    pfx_cli_array *keys = &work->in, *indices = &work->side;
    pfx_cli_axis axis;
    PFX_TRY(pfx_cli_read_input(call, NULL, keys));
    PFX_TRY(pfx_cli_find_axis(call, keys, &axis));
    bool is_flat = !pfx_cli_given(call, "axis");
    size_t length = is_flat ? MIN(keys->count, UINT32_MAX) : axis.shape.lengths[axis.index];
    size_t k = MIN(strtoull(call->leading, NULL, 10), length);

    pfx_top_k_desc desc = {.key = keys->layout.scalars[0].type,
                           .k = axis.lines ? k : 0,
                           .smallest = pfx_cli_given(call, "smallest") != NULL,
                           .skip_nans = pfx_cli_given(call, "skip-nans") != NULL,
                           PFX_CLI_ALONG(axis)};
    PFX_TRY(pfx_cli_make_scalars(PFX_U32, axis.lines * desc.k, indices));
    uint32_t counted = 0;
    pfx_arrays arrays = {.in = keys->data,
                         .out = keys->data,
                         .values_out = indices->data,
                         .count_out = is_flat ? &counted : NULL};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_top_k_arrays(work->device, &desc, &arrays, keys->count));
    keys->count = is_flat ? counted : indices->count;
    PFX_TRY(pfx_cli_join(keys, indices, &work->out));
    work->out.shape = pfx_cli_resized_shape(&axis, k);
    return pfx_cli_write_array(call, &work->out);
}

const pfx_cli_command pfx_cli_top = {
    .name = "top",
    .leading = "K",
    .operand = "IN",
    .summary = "Print the K largest numbers, each with its index from 0",
    .options = {{"smallest", NULL, "print the smallest instead"},
                {"skip-nans", NULL, "leave NaNs out, or along an axis put them last"},
                PFX_CLI_AXIS_OPTION,
                PFX_CLI_INPUT_OPTIONS},
    .compute = compute,
};
