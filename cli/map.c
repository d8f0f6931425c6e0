#include "fold.h"

static pfx_status lay_out(const pfx_monoid_desc *types, pfx_monoid_layout *layout) {
    pfx_map_desc desc = {
        .wgsl = types->wgsl, .in_type = types->in_type, .out_type = types->out_type};
    return pfx_layout_map(&desc, layout);
}

static pfx_status read_for_conversion(pfx_cli_work *work, pfx_monoid_desc *types,
                                      pfx_monoid_layout *layout) {
    PFX_TRY(pfx_cli_given_type(work->call, "out-type", &types->out_type));
    if (!types->out_type)
        return pfx_fail(PFX_CLI_USAGE, "map needs --function FILE.wgsl, or --out-type T");
    PFX_TRY(pfx_cli_read_input(work->call, NULL, &work->in));
    types->in_type = work->in.layout.scalars[0].type;
    pfx_status status = lay_out(types, layout);
    return status.code == PFX_OK
               ? status
               : pfx_fail(status.code, "%s (--type converts the input)", status.message);
}

static pfx_status map(pfx_cli_work *work) {
    pfx_monoid_desc types = {0};
    pfx_monoid_layout layout;
    PFX_TRY(pfx_cli_given(work->call, "function")
                ? pfx_cli_read_for_wgsl(work, "function", lay_out, &types, &layout)
                : read_for_conversion(work, &types, &layout));
    PFX_TRY(pfx_cli_make_results(work, &layout.out));
    pfx_map_desc desc = {.wgsl = types.wgsl,
                         .in_type = types.in_type,
                         .out_type = types.out_type,
                         .in_place = work->out.data == work->in.data};
    PFX_TRY(pfx_cli_open_device(work));
    return pfx_map(work->device, &desc, work->in.data, work->out.data, work->in.count);
}

static pfx_status compute(pfx_cli_work *work) {
    PFX_TRY(pfx_cli_name_wgsl(work, map(work)));
    return pfx_cli_write_array(work->call, &work->out);
}

const pfx_cli_command pfx_cli_map = {
    .name = "map",
    .operand = "IN",
    .summary = "Put each element through your own function, or convert it",
    .options = {{"function", "FILE.wgsl", "your own fn lift(x: In, index: u32) -> Out"},
                PFX_CLI_OUT_TYPE_OPTION,
                PFX_CLI_INPUT_OPTIONS},
    .keeps_shape = true,
    .compute = compute,
};
