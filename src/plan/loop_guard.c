/* Guards kernels against drivers that cut loops short. See kernels/kernel/loop_guard.wgsl.
 *
 * A kernel raises its alarm near the end of one binding. That is a buffer of the job's if the
 * kernel has a binding to spare. Otherwise it is a region of scratch, or what the job keeps, which
 * is bound with a tail for the purpose. A job resets its alarms first, and gathers them last. */
#include "plan/planner.h"

/* A browser may hide which software driver it runs on. */
bool pfx_guards_loops(const pfx_target *target) {
    return target->kind == PFX_DEVICE_SOFTWARE;
}

pfx_status pfx_loop_limit_error(void) {
    return pfx_fail(PFX_ERROR_DRIVER,
                    "the results are wrong, because a kernel reached the driver's limit on loops: "
                    "older releases of lavapipe allow an invocation 65,535 trips in all; use a GPU "
                    "or a current Mesa, or shorten the loops in the WGSL");
}

/* Steps may attach the caller's arrays to a view of words, but never to one of atomics. */
static const pfx_view *find_scratch_view(const pfx_builder *builder) {
    const pfx_view *found = NULL;
    for (const pfx_view *view = builder->views; view < builder->views + builder->view_count; view++)
        if (view->place.role == PFX_ROLE_SCRATCH && !(found && found->kind == PFX_VIEW_ATOMICS))
            found = view;
    return found;
}

void pfx_add_loop_guard(pfx_builder *builder) {
    bool is_full = pfx_storage_bindings(builder->kernel) == PFX_MAX_STORAGE_BINDINGS;
    const pfx_view *view = is_full ? find_scratch_view(builder) : NULL;
    if (!view) {
        pfx_add_view(builder, "alarm", PFX_VIEW_ATOMICS, PFX_WRITE, PFX_AT(NONE));
        view = &builder->views[builder->view_count - 1];
    }
    bool is_quads = view->kind == PFX_VIEW_QUADS;
    const char *word =
        pfx_format(builder->planner->arena, "%s[arrayLength(&%s) - %du]%s", view->name, view->name,
                   PFX_ALARM_FROM_END / (is_quads ? 16 : 4), is_quads ? ".x" : "");
    if (view->kind == PFX_VIEW_ATOMICS)
        pfx_text_printf(&builder->text, "fn raise_alarm() { atomicStore(&%s, 1u); }\n", word);
    else
        pfx_text_printf(&builder->text, "fn raise_alarm() { %s = 1u; }\n", word);
    pfx_add_part(builder, "kernel/loop_guard");
    builder->alarm = view;
    builder->entry = "run_guarded";
}
