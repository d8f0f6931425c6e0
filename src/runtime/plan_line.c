/* Spells a plan as a line of the list that `prefixa bake` reads, for the log and for errors. */
#include "runtime/internal.h"

#include "core/plan/options.h"

#include <inttypes.h>
#include <string.h>

/* Capacities and values change no kernel. */
static bool is_spelled(const pfx_option *option) {
    return option->kind != PFX_OPTION_VALUE &&
           !(option->is_for_plans && option->kind == PFX_OPTION_U64);
}

static void spell(pfx_text *line, const pfx_option *option, uint64_t number, const void *desc) {
    pfx_text_printf(line, " %s=", option->name);
    if (option->kind == PFX_OPTION_F64) {
        double real;
        memcpy(&real, (const char *)desc + option->offset, sizeof real);
        pfx_text_printf(line, "%.17g", real);
    } else if (option->kind == PFX_OPTION_BOOL) {
        pfx_text_add(line, "true");
    } else if (option->names && option->names((uint32_t)number)) {
        pfx_text_add(line, option->names((uint32_t)number));
    } else {
        pfx_text_printf(line, "%" PRIu64, number);
    }
}

static const char *plan_line(pfx_arena *arena, const pfx_device *device,
                             const pfx_primitive *primitive, const void *desc, const char **wgsl) {
    pfx_text line = {.arena = arena};
    pfx_text_add(&line, primitive->name);
    *wgsl = NULL;
    for (const pfx_option *option = primitive->options; option->name; option++) {
        uint64_t number = pfx_option_number(primitive, option->name, desc);
        if (option->kind == PFX_OPTION_TEXT)
            *wgsl = pfx_option_pointer(option, desc);
        else if (number && is_spelled(option))
            spell(&line, option, number, desc);
    }
    if (device->tuning && *device->tuning)
        pfx_text_printf(&line, " tuning=%s", device->tuning);
    return pfx_text_string(&line);
}

pfx_status pfx_review_plan(pfx_device *device, const pfx_recipe *recipe, const void *desc) {
    const pfx_plan_log *log = &device->options.plan_log;
    bool is_at_hand = true;
    if (device->executor->find_kernels)
        PFX_TRY(device->executor->find_kernels(device, recipe, &is_at_hand));
    if (is_at_hand && !log->add)
        return PFX_SUCCESS;

    pfx_arena arena = {0};
    const char *wgsl, *line = plan_line(&arena, device, recipe->primitive, desc, &wgsl);
    pfx_status status = arena.failed ? PFX_NO_MEMORY : PFX_SUCCESS;
    if (status.code == PFX_OK && log->add)
        log->add(log->context, line, wgsl);
    if (status.code == PFX_OK && !is_at_hand)
        status = pfx_fail(
            PFX_ERROR_UNSUPPORTED, "%s; add this line to the list for `prefixa bake`%s: %s%s",
            device->options.baked.data ? "this plan was not baked"
                                       : "this build has no compiler, and 'options.baked' is empty",
            wgsl ? ", with the plan's WGSL in FILE" : "", line, wgsl ? " wgsl=FILE" : "");
    pfx_arena_release(&arena);
    return status;
}
