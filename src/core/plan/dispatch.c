/* Turns one step into a dispatch with real bindings. */
#include "core/plan/scheduler.h"

enum { QUAD_BYTES = 16 };

void pfx_device_buffers(const pfx_core *core, pfx_buffer_spec specs[PFX_DEVICE_BUFFERS]) {
    specs[PFX_DEVICE_TABLE] =
        (pfx_buffer_spec){.bytes = sizeof core->table, .contents = core->table};
    specs[PFX_DEVICE_SINK] = (pfx_buffer_spec){.bytes = (uint64_t)PFX_MAX_BINDINGS * PFX_ALIGNMENT};
}

pfx_binding pfx_add_job_buffer(pfx_scheduler *s, uint64_t bytes, const void *contents) {
    pfx_schedule *schedule = &s->made->schedule;
    schedule->buffers[schedule->buffer_count] =
        (pfx_buffer_spec){.bytes = bytes, .contents = contents};
    return (pfx_binding){PFX_OWNER_JOB, {schedule->buffer_count++, 0, bytes}};
}

pfx_binding pfx_slice_binding(pfx_binding binding, uint64_t offset, uint64_t size) {
    binding.range.offset += offset;
    binding.range.size = size;
    return binding;
}

static pfx_binding stand_in(const pfx_kernel *kernel, uint32_t index) {
    if (kernel->bindings[index] == PFX_BINDING_WRITE)
        return (pfx_binding){PFX_OWNER_DEVICE,
                             {PFX_DEVICE_SINK, (uint64_t)index * PFX_ALIGNMENT, PFX_ALIGNMENT}};
    return (pfx_binding){PFX_OWNER_DEVICE, {PFX_DEVICE_TABLE, 0, PFX_ALIGNMENT}};
}

static uint32_t *latest_args(const pfx_scheduler *s) {
    return s->made->launchers[s->made->schedule.dispatch_count - 1].args;
}

static void set_arg(const pfx_scheduler *s, uint32_t arg, uint64_t value) {
    if (arg != PFX_NO_ARG)
        latest_args(s)[arg] = (uint32_t)value;
}

/* For the latest dispatch. Leaves the stand-in bound wherever there are no bytes. */
static void bind_view(const pfx_scheduler *s, const pfx_form *form, const pfx_view *view,
                      pfx_binding at, bool is_needed, pfx_binding *bindings) {
    pfx_binding *binding = &bindings[view->binding];
    uint64_t bytes = at.range.size;
    if (view->kind == PFX_VIEW_ARRAY) {
        bool is_cut = form->kernel.bindings[view->binding] == PFX_BINDING_WRITE;
        uint64_t split = pfx_round_down(bytes, is_cut ? PFX_ALIGNMENT : QUAD_BYTES);
        uint64_t words_start = is_cut ? split : 0;
        set_arg(s, view->arg, split / 4);
        if (split > 0)
            binding[0] = pfx_slice_binding(at, 0, split);
        if (words_start < bytes)
            binding[1] = pfx_slice_binding(at, words_start, bytes - words_start);
    } else if (bytes > 0) {
        *binding = (pfx_binding){at.owner, pfx_binding_window(s->program, at.range)};
        uint64_t lead = at.range.offset - binding->range.offset;
        set_arg(s, view->arg, lead / (view->kind == PFX_VIEW_PAIRS ? 8 : 4));
        if (form->bound_args[PFX_ARG_LEADS] != PFX_NO_ARG && lead % 4 != 0)
            latest_args(s)[form->bound_args[PFX_ARG_LEADS]] |= lead % 4 << 2 * (view - form->views);
    } else {
        set_arg(s, view->arg, is_needed ? 0 : UINT32_MAX);
    }
}

pfx_binding pfx_find_view(const pfx_scheduler *s, const pfx_step *step, const pfx_view *view) {
    pfx_place place = step->places[view - step->form->views];
    pfx_binding at = s->homes[place.home];
    at.range = pfx_place_range(s->program, at.range, place);
    if (view != step->form->alarm)
        return at;
    return at.range.size ? pfx_slice_binding(at, 0, at.range.size + PFX_ALARM_TAIL_BYTES)
                         : s->alarm_buffer;
}

pfx_binding *pfx_add_dispatch(pfx_scheduler *s, const pfx_step *step) {
    const pfx_program *program = s->program;
    const pfx_form *form = step->form;
    pfx_schedule *schedule = &s->made->schedule;
    pfx_binding *bindings =
        pfx_arena_alloc(&s->made->arena, form->kernel.binding_count * sizeof *bindings);
    if (!bindings)
        return NULL;
    uint64_t second = pfx_step_extent(program, &s->ranges, step, 1);
    pfx_launcher *launcher = &s->made->launchers[schedule->dispatch_count];
    *launcher =
        (pfx_launcher){.grid = pfx_bound_grid(step->grid, second),
                       .has_dynamic_offsets = !form->is_foreign && !form->kernel.immediate_bytes,
                       .has_own_count = program->stages[step->stage].extents[0] != 0,
                       .own_count = (uint32_t)pfx_step_extent(program, &s->ranges, step, 0)};
    memcpy(launcher->args, step->args, sizeof step->args);
    schedule->dispatches[schedule->dispatch_count++] =
        (pfx_dispatch){.kernel = step->kernel, .bindings = bindings};
    set_arg(s, form->bound_args[PFX_ARG_SECOND_EXTENT], second);
    set_arg(s, form->bound_args[PFX_ARG_FIRST_INDEX], s->first_index);
    set_arg(s, form->bound_args[PFX_ARG_CARRIES], s->carries);

    for (uint32_t i = 0; i < form->kernel.binding_count; i++)
        bindings[i] = stand_in(&form->kernel, i);
    for (const pfx_view *view = form->views; view < form->views + form->view_count; view++) {
        const pfx_port *port = pfx_port_at(program, step->places[view - form->views].home);
        bind_view(s, form, view, pfx_find_view(s, step, view),
                  port->kind == PFX_PORT_ARRAY && !port->optional, bindings);
    }
    return bindings;
}

void pfx_add_task(pfx_scheduler *s, pfx_step step, pfx_binding source, pfx_binding destination) {
    pfx_binding *bindings = pfx_add_dispatch(s, &step);
    if (!bindings)
        return;
    bind_view(s, step.form, &step.form->views[PFX_SOURCE_VIEW], source, false, bindings);
    bind_view(s, step.form, &step.form->views[PFX_DESTINATION_VIEW], destination, false, bindings);
}
