#include "unmatched.h"
#include "work.h"

static const char brackets[] = "fn classify(byte: u32, index: u32) -> u32 {\n"
                               "    let opens = byte == 0x28 || byte == 0x5b || byte == 0x7b;\n"
                               "    let closes = byte == 0x29 || byte == 0x5d || byte == 0x7d;\n"
                               "    return u32(opens) + 2 * u32(closes);\n"
                               "}\n";

static pfx_status compute(pfx_cli_work *work) {
    PFX_TRY(pfx_cli_load(work->call->operand, INT32_MAX, &work->file));
    PFX_TRY(pfx_cli_make_scalars(PFX_I32, work->file.size, &work->out));

    pfx_unmatched unmatched;
    pfx_match_desc desc = {.wgsl = brackets, .byte_events = true};
    pfx_arrays arrays = {.events = work->file.data, .out = work->out.data, .unmatched = &unmatched};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_match_arrays(work->device, &desc, &arrays, work->file.size));
    pfx_cli_warn_of_unmatched(unmatched, "opens", "closes");
    return pfx_cli_write_array(work->call, &work->out);
}

const pfx_cli_command pfx_cli_match = {
    .name = "match",
    .operand = "IN",
    .summary = "Give each byte the offset of the bracket around it",
    .compute = compute,
};
