/* Prints the kernels of any primitive. */
#include "description.h"

#include <inttypes.h>

/* What the command holds. All of it is released afterwards. */
typedef struct request {
    pfx_cli_description plan;
    pfx_device *device;
    pfx_core *core;
    pfx_recipe *recipe;
} request;

static pfx_status describe(const pfx_cli_call *call, request *r) {
    PFX_TRY(pfx_cli_begin_description("kernel", call->leading, &r->plan));
    for (size_t i = 0; i < call->operand_count; i++)
        PFX_TRY(pfx_cli_describe(&r->plan, call->operands[i]));
    return PFX_SUCCESS;
}

static pfx_status plan(const pfx_cli_call *call, request *r) {
    PFX_TRY(pfx_open(&call->open, &r->device));
    pfx_target target = *pfx_device_target(r->device);
    target.tuning = pfx_cli_given(call, "tuning");
    if (pfx_cli_given(call, "gpu-tiles") && target.kind == PFX_DEVICE_SOFTWARE)
        target.kind = PFX_DEVICE_DISCRETE;
    PFX_TRY(pfx_create_core(&target, &r->core));
    return pfx_cli_blame_wgsl(
        &r->plan, pfx_make_recipe(r->core, r->plan.primitive, r->plan.desc, &r->recipe));
}

static pfx_status print(const pfx_cli_call *call, const pfx_recipe *recipe) {
    const char *only = pfx_cli_given(call, "only");
    uint32_t first = 1, last = recipe->kernel_count;
    if (only) {
        uint64_t number = 0;
        PFX_TRY(pfx_cli_read_option(&(pfx_option){.name = "--only", .kind = PFX_OPTION_U32}, only,
                                    &number));
        if (number < first || number > last)
            return pfx_fail(PFX_CLI_USAGE, "--only takes 1 to %" PRIu32 " for this plan, not %s",
                            last, only);
        first = last = (uint32_t)number;
    }
    bool lists = pfx_cli_given(call, "list");
    for (uint32_t number = first; number <= last; number++) {
        const pfx_kernel *kernel = recipe->kernels[number - 1];
        fprintf(call->out,
                "// Kernel %" PRIu32 " of %" PRIu32 ": %s (threads: %" PRIu32 ", bindings: %" PRIu32
                ")\n",
                number, recipe->kernel_count, kernel->label, kernel->threads,
                kernel->binding_count);
        if (!lists)
            fprintf(call->out, "%s%s", kernel->wgsl, number < last ? "\n" : "");
    }
    return PFX_SUCCESS;
}

static pfx_status show(const pfx_cli_call *call, request *r) {
    PFX_TRY(describe(call, r));
    PFX_TRY(plan(call, r));
    return print(call, r->recipe);
}

static pfx_status report(const pfx_cli_call *call) {
    request r = {0};
    pfx_status status = show(call, &r);
    pfx_free_recipe(r.recipe);
    pfx_destroy_core(r.core);
    pfx_close(r.device);
    pfx_cli_release_description(&r.plan);
    return status;
}

const pfx_cli_command pfx_cli_kernel = {
    .name = "kernel",
    .leading = "PRIMITIVE",
    .operand = "OPTION=VALUE...",
    .repeats_operand = true,
    .summary = "Print a primitive's composed WGSL, with where each part came from",
    .options = {{"list", NULL, "only name the kernels"},
                {"only", "N", "print kernel N alone, counting from 1"},
                {"gpu-tiles", NULL, "on a software device, compose as for a real GPU"},
                {"tuning", "SETTINGS", "such as tile.threads=64,look_back.polls=2"}},
    .run = report,
};
