/* Turns a recipe's steps into dispatches with real bindings. */
#include "plan/homes.h"

#include <stdlib.h>
#include <string.h>

/* The device's buffers: a table whose entry i holds i, which also stands in for absent inputs, and
 * a place for each absent output to be bound. */
enum { DEVICE_TABLE, DEVICE_SINK };

enum {
    MAX_BUFFERS = PFX_ROLE_END + 6,
    QUAD_BYTES = 16,
    /* Up to here, idle workgroups cost less than an indirect dispatch. */
    MAX_IDLE_GROUPS = 2048,
};

typedef struct scheduler {
    const pfx_program *program;
    pfx_schedule *schedule;
    pfx_ranges ranges;
    uint32_t first_index;
    bool detours[PFX_ROLE_END];
    pfx_binding homes[PFX_ROLE_END];
    pfx_binding kept;
    pfx_binding control; /* Written by the opening step, if the count is on the GPU. */

    /* Where loops are guarded. See loop_guard.c. */
    pfx_binding alarm_buffer;
    uint32_t alarm_count;
    pfx_binding *alarms; /* The words in which kernels raise them. The job's own comes first. */
} scheduler;

pfx_status pfx_device_buffers(pfx_arena *arena, pfx_buffer_spec specs[PFX_DEVICE_BUFFERS]) {
    size_t bytes = 256UL * PFX_ALIGNMENT;
    uint32_t *table = pfx_arena_alloc(arena, bytes);
    if (!table)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; i < 256; i++)
        table[i * PFX_ALIGNMENT / 4] = i;
    specs[DEVICE_TABLE] = (pfx_buffer_spec){.bytes = bytes, .contents = table};
    specs[DEVICE_SINK] = (pfx_buffer_spec){.bytes = (uint64_t)PFX_MAX_BINDINGS * PFX_ALIGNMENT};
    return PFX_SUCCESS;
}

static pfx_binding add_buffer(scheduler *s, uint64_t bytes, const void *contents) {
    s->schedule->buffers[s->schedule->buffer_count] =
        (pfx_buffer_spec){.bytes = bytes, .contents = contents};
    return (pfx_binding){PFX_OWNER_JOB, {s->schedule->buffer_count++, 0, bytes}};
}

static pfx_binding slice(pfx_binding binding, uint64_t offset, uint64_t size) {
    binding.range.offset += offset;
    binding.range.size = size;
    return binding;
}

static pfx_binding stand_in(const pfx_kernel *kernel, uint32_t index) {
    if (kernel->bindings[index] == PFX_BINDING_WRITE)
        return (pfx_binding){PFX_OWNER_DEVICE,
                             {DEVICE_SINK, (uint64_t)index * PFX_ALIGNMENT, PFX_ALIGNMENT}};
    return (pfx_binding){PFX_OWNER_DEVICE, {DEVICE_TABLE, 0, PFX_ALIGNMENT}};
}

/* Leaves the stand-in bound wherever there are no bytes. */
static void bind_view(const scheduler *s, pfx_dispatch *dispatch, const pfx_view *view,
                      pfx_binding at, bool is_array) {
    pfx_binding *binding = &dispatch->bindings[view->binding];
    uint64_t bytes = at.range.size;
    if (view->kind == PFX_VIEW_WIDE) {
        const pfx_kernel *kernel = &s->schedule->recipe->kernels[dispatch->kernel];
        bool is_cut = kernel->bindings[view->binding] == PFX_BINDING_WRITE;
        uint64_t split = pfx_round_down(bytes, is_cut ? PFX_ALIGNMENT : QUAD_BYTES);
        uint64_t words_start = is_cut ? split : 0;
        dispatch->args[view->arg] = split / 4;
        if (split > 0)
            binding[0] = slice(at, 0, split);
        if (words_start < bytes)
            binding[1] = slice(at, words_start, bytes - words_start);
        return;
    }
    if (bytes > 0)
        *binding = (pfx_binding){at.owner, pfx_binding_window(s->program, at.range)};
    if (pfx_view_has_start(view->kind) && bytes > 0)
        dispatch->args[view->arg] =
            (binding->range.size - bytes) / (view->kind == PFX_VIEW_PAIRS ? 8 : 4);
    else if (pfx_view_has_start(view->kind))
        dispatch->args[view->arg] = is_array ? 0 : UINT32_MAX;
}

static pfx_binding find_view(const scheduler *s, const pfx_step *step, const pfx_view *view) {
    pfx_place place = step->places[view - step->builder->views];
    pfx_binding at = place.is_kept ? s->kept : s->homes[place.role];
    at.range = pfx_place_range(s->program, at.range, place);
    if (view != step->builder->alarm)
        return at;
    return at.range.size ? slice(at, 0, at.range.size + PFX_ALARM_TAIL_BYTES) : s->alarm_buffer;
}

static pfx_dispatch *add_dispatch(scheduler *s, pfx_step step) {
    const pfx_builder *builder = step.builder;
    const pfx_port *ports = s->schedule->recipe->ports;
    pfx_dispatch *dispatch = &s->schedule->dispatches[s->schedule->dispatch_count++];
    *dispatch = (pfx_dispatch){.kernel = builder->index,
                               .grid = pfx_bound_grid(step.grid, s->ranges.segments)};
    pfx_set_arg(&step, "first_index", s->first_index);
    pfx_set_arg(&step, "segments", s->ranges.segments);
    memcpy(dispatch->args, step.args, sizeof step.args);
    for (uint32_t i = 0; i < builder->kernel->binding_count; i++)
        dispatch->bindings[i] = stand_in(builder->kernel, i);
    for (uint32_t i = 0; i < builder->view_count; i++) {
        pfx_role role = step.places[i].role;
        bind_view(s, dispatch, &builder->views[i], find_view(s, &step, &builder->views[i]),
                  ports[role].kind == PFX_PORT_ARRAY && !ports[role].optional);
    }
    return dispatch;
}

static pfx_dispatch *add_task(scheduler *s, pfx_step step, pfx_binding source,
                              pfx_binding destination) {
    pfx_dispatch *dispatch = add_dispatch(s, step);
    bind_view(s, dispatch, &step.builder->views[PFX_SOURCE_VIEW], source, false);
    bind_view(s, dispatch, &step.builder->views[PFX_DESTINATION_VIEW], destination, false);
    return dispatch;
}

/* An output array is copied in too, so that what the job leaves unwritten comes back unchanged. */
static void add_detours(scheduler *s, bool back) {
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &s->schedule->recipe->ports[role];
        bool is_overwritten = port->written && port->kind == PFX_PORT_VALUE && port->bytes % 4 == 0;
        bool is_needed = back ? port->written : !is_overwritten;
        if (!s->detours[role] || !is_needed)
            continue;
        pfx_binding theirs = {PFX_OWNER_CALLER, s->ranges.of[role]}, ours = s->homes[role];
        add_task(s, pfx_copy_step(s->program, ours.range.size), back ? ours : theirs,
                 back ? theirs : ours);
    }
}

static pfx_status find_homes(scheduler *s) {
    const pfx_recipe *recipe = s->schedule->recipe;
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++)
        s->homes[role] = s->detours[role] ? add_buffer(s, s->ranges.of[role].size, NULL)
                                          : (pfx_binding){PFX_OWNER_CALLER, s->ranges.of[role]};
    if (!s->ranges.of[PFX_ROLE_SCRATCH].buffer && recipe->scratch_bytes > 0)
        s->homes[PFX_ROLE_SCRATCH] = add_buffer(s, recipe->scratch_bytes, NULL);
    if (!s->ranges.of[PFX_ROLE_INITIAL].buffer && s->program->initial)
        s->homes[PFX_ROLE_INITIAL] =
            add_buffer(s, recipe->ports[PFX_ROLE_INITIAL].bytes, s->program->initial);
    if (s->program->kept_bytes == 0 || s->ranges.max_count < s->program->kept_from_count)
        return PFX_SUCCESS;
    uint32_t bytes = s->program->kept_bytes;
    uint32_t tail = pfx_guards_loops(&s->program->target) ? PFX_ALARM_TAIL_BYTES : 0;
    const void *zeros = pfx_arena_alloc(&s->schedule->arena, bytes + tail);
    s->kept = slice(add_buffer(s, bytes + tail, zeros), 0, bytes);
    s->schedule->buffers[s->kept.range.buffer].is_kept = true;
    return zeros ? PFX_SUCCESS : PFX_NO_MEMORY;
}

static void note_alarm(scheduler *s, pfx_binding holder) {
    pfx_binding word = slice(holder, holder.range.size - PFX_ALARM_FROM_END, 4);
    for (const pfx_binding *known = s->alarms; known < s->alarms + s->alarm_count; known++)
        if (known->owner == word.owner &&
            memcmp(&known->range, &word.range, sizeof word.range) == 0)
            return;
    s->alarms[s->alarm_count++] = word;
}

static pfx_status find_alarms(scheduler *s) {
    const pfx_program *program = s->program;
    if (!pfx_guards_loops(&program->target) || !program->support)
        return PFX_SUCCESS;
    s->alarms = pfx_arena_alloc(&s->schedule->arena, (program->step_count + 1) * sizeof *s->alarms);
    if (!s->alarms)
        return PFX_NO_MEMORY;
    /* It stands in for empty regions too. */
    s->alarm_buffer = add_buffer(s, PFX_ALIGNMENT + PFX_ALARM_TAIL_BYTES, NULL);
    note_alarm(s, s->alarm_buffer);
    s->schedule->alarm = s->alarms[0];
    for (const pfx_step *step = program->steps; step < program->steps + program->step_count; step++)
        if (step->builder->alarm && pfx_step_runs(step, &s->ranges))
            note_alarm(s, find_view(s, step, step->builder->alarm));
    return PFX_SUCCESS;
}

static void reset_alarms(scheduler *s) {
    const pfx_binding zero = {PFX_OWNER_DEVICE, {DEVICE_TABLE, 0, 4}};
    for (uint32_t i = 0; i < s->alarm_count; i++)
        add_task(s, pfx_copy_step(s->program, 4), zero, s->alarms[i]);
}

static void report_alarms(scheduler *s) {
    for (uint32_t i = s->alarm_count; i-- > 0;)
        add_task(s, pfx_report_step(s->program, i == 0, s->kept.range.size), s->alarms[i],
                 i == 0 ? (pfx_binding){0} : s->alarms[0]);
}

/* See kernels/support/count.wgsl. */
static pfx_status add_opening(scheduler *s, pfx_step opening) {
    const pfx_program *program = s->program;
    size_t bytes = sizeof(uint32_t[3]) * program->step_count;
    uint32_t(*grids)[3] = pfx_arena_alloc(&s->schedule->arena, bytes);
    if (!grids)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; i < program->step_count; i++) {
        pfx_grid grid = pfx_bound_grid(program->steps[i].grid, s->ranges.segments);
        grids[i][0] = pfx_max(grid.per_group, 1);
        grids[i][1] = grid.max_groups ? grid.max_groups : UINT32_MAX;
        grids[i][2] = grid.extra_groups;
    }
    pfx_binding control = add_buffer(s, (program->step_count + 1ULL) * QUAD_BYTES, NULL);
    pfx_set_arg(&opening, "grid_count", program->step_count);
    pfx_set_arg(&opening, "max_row", program->max_row);
    add_task(s, opening, add_buffer(s, bytes, grids), control)->writes_arguments = true;
    if (s->ranges.of[PFX_ROLE_COUNT_IN].buffer || s->ranges.of[PFX_ROLE_SEGMENTS_IN].buffer)
        s->control = control;
    return PFX_SUCCESS;
}

static void add_steps(scheduler *s) {
    for (uint32_t i = 0; i < s->program->step_count; i++) {
        const pfx_step *step = &s->program->steps[i];
        if (!pfx_step_runs(step, &s->ranges))
            continue;
        pfx_dispatch *dispatch = add_dispatch(s, *step);
        if (s->control.range.size == 0)
            continue;
        dispatch->counted_on_gpu = true;
        dispatch->bindings[step->builder->control_binding] = slice(s->control, 0, QUAD_BYTES);
        dispatch->indirect = step->grid.per_group &&
                             pfx_grid_groups(dispatch->grid, s->ranges.max_count) > MAX_IDLE_GROUPS;
        s->schedule->has_indirect |= dispatch->indirect;
        dispatch->arguments = slice(s->control, (i + 1ULL) * QUAD_BYTES, QUAD_BYTES);
    }
}

/* Without immediates, each dispatch finds its args in a buffer, in the binding after `control`. */
static pfx_status store_args(scheduler *s) {
    pfx_schedule *schedule = s->schedule;
    size_t bytes = (size_t)schedule->dispatch_count * PFX_ALIGNMENT;
    char *contents = pfx_arena_alloc(&schedule->arena, bytes);
    if (!contents)
        return PFX_NO_MEMORY;
    pfx_binding buffer = add_buffer(s, bytes, contents);
    for (size_t i = 0; i < schedule->dispatch_count; i++) {
        pfx_dispatch *dispatch = &schedule->dispatches[i];
        const pfx_builder *builder = &s->program->builders[dispatch->kernel];
        memcpy(contents + i * PFX_ALIGNMENT, dispatch->args, sizeof dispatch->args);
        if (!builder->is_foreign)
            dispatch->bindings[builder->control_binding + 1] =
                slice(buffer, i * PFX_ALIGNMENT, sizeof dispatch->args);
    }
    return PFX_SUCCESS;
}

static pfx_status fill(pfx_schedule *schedule, const pfx_buffers *buffers) {
    const pfx_program *program = schedule->recipe->program;
    scheduler s = {.program = program, .schedule = schedule};
    PFX_TRY(pfx_check_ranges(schedule->recipe, buffers, &s.ranges));
    s.first_index = buffers->first_index;
    schedule->max_count = s.ranges.max_count;

    bool opens = !program->counts_itself && (buffers->count_in.buffer ||
                                             buffers->segments_in.buffer || buffers->status.buffer);
    pfx_step opening = opens ? pfx_opening_step(program) : (pfx_step){0};
    PFX_TRY(pfx_find_detours(schedule->recipe, &s.ranges, opens ? &opening : NULL, s.detours));

    schedule->buffers = pfx_arena_alloc(&schedule->arena, MAX_BUFFERS * sizeof(pfx_buffer_spec));
    if (!schedule->buffers)
        return PFX_NO_MEMORY;
    PFX_TRY(find_homes(&s));
    PFX_TRY(find_alarms(&s));

    schedule->alarm_dispatches = 2 * s.alarm_count;
    size_t dispatches = program->step_count + 1 + schedule->alarm_dispatches;
    for (pfx_role role = PFX_ROLE_NONE; role < PFX_ROLE_END; role++)
        dispatches += s.detours[role] ? 2 : 0;
    schedule->dispatches = pfx_arena_alloc(&schedule->arena, dispatches * sizeof(pfx_dispatch));
    if (schedule->arena.failed)
        return PFX_NO_MEMORY;

    reset_alarms(&s);
    add_detours(&s, false);
    if (opens)
        PFX_TRY(add_opening(&s, opening));
    add_steps(&s);
    report_alarms(&s);
    add_detours(&s, true);
    return program->target.granted.features & PFX_FEATURE_IMMEDIATES ? PFX_SUCCESS : store_args(&s);
}

pfx_status pfx_make_schedule(const pfx_recipe *recipe, const pfx_buffers *buffers,
                             pfx_schedule **schedule) {
    *schedule = calloc(1, sizeof **schedule);
    if (!*schedule)
        return PFX_NO_MEMORY;
    (*schedule)->recipe = recipe;
    pfx_status status = fill(*schedule, buffers);
    if (status.code != PFX_OK) {
        pfx_free_schedule(*schedule);
        *schedule = NULL;
    }
    return status;
}

void pfx_free_schedule(pfx_schedule *schedule) {
    if (schedule)
        pfx_arena_release(&schedule->arena);
    free(schedule);
}
