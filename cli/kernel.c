/* Prints the kernels of any primitive. All that it knows of one comes from its declaration. */
#include "file.h"

#include <prefixa/core.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Which kernels a plan has does not depend on its capacity. */
enum { DEFAULT_CAPACITY = 1 << 16, MAX_NAME_CHARS = 64 };

/* What the command holds. All of it is released afterwards. */
typedef struct request {
    const pfx_primitive *primitive;
    char *desc;
    pfx_cli_file wgsl;
    pfx_device *device;
    pfx_core *core;
    pfx_recipe *recipe;
} request;

static const char *primitive_name(unsigned index) {
    const pfx_primitive *primitive = pfx_primitive_at(index);
    return primitive ? primitive->name : NULL;
}

static const char *truth_name(unsigned truth) {
    return truth == 0 ? "false" : truth == 1 ? "true" : NULL;
}

static pfx_status no_such_option(const pfx_primitive *primitive, const char *name) {
    char names[384] = "";
    for (const pfx_option *option = primitive->options; option->name; option++) {
        size_t used = strlen(names);
        if (option->kind != PFX_OPTION_VALUE)
            snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", option->name);
    }
    return pfx_fail(PFX_CLI_USAGE, "%s has no option '%s'; it has %s", primitive->name, name,
                    names);
}

static pfx_status read_number(const pfx_option *option, const char *text, uint64_t *number) {
    if (option->names || option->kind == PFX_OPTION_BOOL) {
        unsigned choice = 0;
        PFX_TRY(pfx_cli_choose(option->name, text, option->names ? option->names : truth_name,
                               &choice));
        *number = choice;
        return PFX_SUCCESS;
    }
    uint64_t largest = option->kind == PFX_OPTION_U64 ? UINT64_MAX : UINT32_MAX;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno || *number > largest)
        return pfx_fail(PFX_CLI_USAGE, "%s takes a whole number up to %" PRIu64 ", not '%s'",
                        option->name, largest, text);
    return PFX_SUCCESS;
}

static pfx_status set_wgsl(request *r, const pfx_option *option, const char *path) {
    if (r->wgsl.memory)
        return pfx_fail(PFX_CLI_USAGE, "give one file of WGSL, not two");
    PFX_TRY(pfx_cli_load(path, PFX_MAX_WGSL_BYTES, &r->wgsl));
    PFX_TRY(pfx_cli_expect_text(&r->wgsl));
    *(const char **)(r->desc + option->offset) = r->wgsl.data;
    return PFX_SUCCESS;
}

static pfx_status set_real(request *r, const pfx_option *option, const char *text) {
    char *end = NULL;
    *(double *)(r->desc + option->offset) = strtod(text, &end);
    if (end == text || *end)
        return pfx_fail(PFX_CLI_USAGE, "%s takes a number, not '%s'", option->name, text);
    return PFX_SUCCESS;
}

static pfx_status set_option(request *r, const char *assignment) {
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return pfx_fail(PFX_CLI_USAGE, "'%s' is not of the form OPTION=VALUE", assignment);
    char name[MAX_NAME_CHARS];
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    const pfx_option *option = pfx_find_option(r->primitive, name);
    if (!option)
        return no_such_option(r->primitive, name);
    if (option->kind == PFX_OPTION_VALUE)
        return pfx_fail(PFX_CLI_USAGE, "%s is data that kernels read, and no part of their text",
                        name);
    if (option->kind == PFX_OPTION_TEXT)
        return set_wgsl(r, option, equals + 1);
    if (option->kind == PFX_OPTION_F64)
        return set_real(r, option, equals + 1);

    uint64_t number = 0;
    PFX_TRY(read_number(option, equals + 1, &number));
    void *member = r->desc + option->offset;
    if (option->kind == PFX_OPTION_BOOL)
        *(bool *)member = number;
    else if (option->kind == PFX_OPTION_U32)
        *(uint32_t *)member = (uint32_t)number;
    else
        *(uint64_t *)member = number;
    return PFX_SUCCESS;
}

static pfx_status describe(const pfx_cli_call *call, request *r) {
    unsigned index = 0;
    PFX_TRY(pfx_cli_choose("kernel", call->leading, primitive_name, &index));
    r->primitive = pfx_primitive_at(index);
    r->desc = calloc(1, r->primitive->desc_size);
    if (!r->desc)
        return PFX_NO_MEMORY;
    const pfx_option *capacity = pfx_find_option(r->primitive, "capacity");
    if (capacity)
        *(uint64_t *)(r->desc + capacity->offset) = DEFAULT_CAPACITY;
    for (size_t i = 0; i < call->operand_count; i++)
        PFX_TRY(set_option(r, call->operands[i]));
    return PFX_SUCCESS;
}

static pfx_status plan(const pfx_cli_call *call, request *r) {
    PFX_TRY(pfx_open(&call->open, &r->device));
    pfx_target target = *pfx_device_target(r->device);
    target.tuning = pfx_cli_given(call, "tuning");
    if (pfx_cli_given(call, "gpu-tiles") && target.kind == PFX_DEVICE_SOFTWARE)
        target.kind = PFX_DEVICE_DISCRETE;
    PFX_TRY(pfx_create_core(&target, &r->core));
    pfx_status status = pfx_make_recipe(r->core, r->primitive, r->desc, &r->recipe);
    if (status.code == PFX_ERROR_SHADER && r->wgsl.memory)
        return pfx_fail(status.code, "%s:%s", r->wgsl.name, status.message);
    return status;
}

static pfx_status print(const pfx_cli_call *call, const pfx_recipe *recipe) {
    const char *only = pfx_cli_given(call, "only");
    uint32_t first = 1, last = recipe->kernel_count;
    if (only) {
        uint64_t number = 0;
        PFX_TRY(
            read_number(&(pfx_option){.name = "--only", .kind = PFX_OPTION_U32}, only, &number));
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
    free(r.wgsl.memory);
    free(r.desc);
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
