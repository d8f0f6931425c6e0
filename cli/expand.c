#include "work.h"

static const char pairs[] =
    "fn finish(owner: u32, rank: u32, index: u32) -> vec2u { return vec2u(owner, rank); }";

static pfx_status compute(pfx_cli_work *work) {
    pfx_layout word = pfx_cli_scalar_layout(PFX_U32);
    PFX_TRY(pfx_cli_read_input(work->call, &word, &work->in));
    pfx_expand_desc desc = {.wgsl = pairs};
    for (size_t i = 0; i < work->in.count; i++)
        desc.out_capacity += ((const uint32_t *)work->in.data)[i];

    /* A few large counts could ask for any amount of memory, so the device is asked first. */
    pfx_plan *plan = NULL;
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_plan_expand(work->device, &desc, &plan));
    pfx_destroy_plan(plan);

    pfx_layout pair = {.bytes = 8, .scalar_count = 2, .scalars = {{PFX_U32, 0}, {PFX_U32, 4}}};
    PFX_TRY(pfx_cli_make_array(&pair, desc.out_capacity, &work->out));
    uint32_t outputs;
    pfx_arrays arrays = {.in = work->in.data, .out = work->out.data, .count_out = &outputs};
    PFX_TRY(pfx_expand_arrays(work->device, &desc, &arrays, work->in.count));
    return pfx_cli_write_array(work->call, &work->out);
}

const pfx_cli_command pfx_cli_expand = {
    .name = "expand",
    .operand = "IN",
    .summary = "Turn counts into an owner and a rank for each output",
    .options = {PFX_CLI_COLUMN_OPTION},
    .compute = compute,
};
