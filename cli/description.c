#include "description.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Which kernels a plan has does not depend on its capacity, and every shape allows this one. */
enum { DEFAULT_CAPACITY = 1, MAX_NAME_CHARS = 64 };

/* A whole shader of the caller's comes last. */
static const pfx_primitive *primitive_at(unsigned index) {
    if (pfx_primitive_at(index))
        return pfx_primitive_at(index);
    return pfx_primitive_at(index - 1) ? pfx_shader_primitive() : NULL;
}

static const char *primitive_name(unsigned index) {
    const pfx_primitive *primitive = primitive_at(index);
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

pfx_status pfx_cli_read_option(const pfx_option *option, const char *text, uint64_t *number) {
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

static pfx_status set_wgsl(pfx_cli_description *plan, const pfx_option *option, const char *path) {
    if (plan->wgsl.memory)
        return pfx_fail(PFX_CLI_USAGE, "give one file of WGSL, not two");
    PFX_TRY(pfx_cli_load(path, PFX_MAX_WGSL_BYTES, &plan->wgsl));
    PFX_TRY(pfx_cli_expect_text(&plan->wgsl));
    *(const char **)(plan->desc + option->offset) = plan->wgsl.data;
    return PFX_SUCCESS;
}

static pfx_status set_real(pfx_cli_description *plan, const pfx_option *option, const char *text) {
    char *end = NULL;
    *(double *)(plan->desc + option->offset) = strtod(text, &end);
    if (end == text || *end)
        return pfx_fail(PFX_CLI_USAGE, "%s takes a number, not '%s'", option->name, text);
    return PFX_SUCCESS;
}

pfx_status pfx_cli_describe(pfx_cli_description *plan, const char *assignment) {
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return pfx_fail(PFX_CLI_USAGE, "'%s' is not of the form OPTION=VALUE", assignment);
    char name[MAX_NAME_CHARS];
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    const pfx_option *option = pfx_find_option(plan->primitive, name);
    if (!option)
        return no_such_option(plan->primitive, name);
    if (option->kind == PFX_OPTION_VALUE)
        return pfx_fail(PFX_CLI_USAGE, "%s is data that kernels read, and no part of their text",
                        name);
    if (option->kind == PFX_OPTION_TEXT)
        return set_wgsl(plan, option, equals + 1);
    if (option->kind == PFX_OPTION_F64)
        return set_real(plan, option, equals + 1);

    uint64_t number = 0;
    PFX_TRY(pfx_cli_read_option(option, equals + 1, &number));
    void *member = plan->desc + option->offset;
    if (option->kind == PFX_OPTION_BOOL)
        *(bool *)member = number;
    else if (option->kind == PFX_OPTION_U32)
        *(uint32_t *)member = (uint32_t)number;
    else
        *(uint64_t *)member = number;
    return PFX_SUCCESS;
}

pfx_status pfx_cli_begin_description(const char *what, const char *name,
                                     pfx_cli_description *plan) {
    unsigned index = 0;
    PFX_TRY(pfx_cli_choose(what, name, primitive_name, &index));
    plan->primitive = primitive_at(index);
    plan->desc = calloc(1, plan->primitive->desc_size);
    if (!plan->desc)
        return PFX_NO_MEMORY;
    const pfx_option *capacity = pfx_find_option(plan->primitive, "capacity");
    if (capacity)
        *(uint64_t *)(plan->desc + capacity->offset) = DEFAULT_CAPACITY;
    return PFX_SUCCESS;
}

pfx_status pfx_cli_blame_wgsl(const pfx_cli_description *plan, pfx_status status) {
    if (status.code == PFX_ERROR_SHADER && plan->wgsl.memory)
        return pfx_fail(status.code, "%s:%s", plan->wgsl.name, status.message);
    return status;
}

void pfx_cli_release_description(pfx_cli_description *plan) {
    free(plan->wgsl.memory);
    free(plan->desc);
}
