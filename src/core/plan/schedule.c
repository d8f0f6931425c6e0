/* Gives each home a buffer, and puts a job's dispatches in order. */
#include "core/plan/scheduler.h"

enum {
    MAX_BUFFERS = PFX_HOME_END + 2 * PFX_MAX_STAGES + 2,
    QUAD_BYTES = 16,
    MAX_IDLE_GROUPS = 2048, /* Up to here, idle workgroups cost less than an indirect dispatch. */
};

static pfx_binding copy_params(pfx_scheduler *s, const void *value) {
    uint32_t bytes = s->program->recipe.ports[PFX_ROLE_PARAMS].bytes;
    void *padded = pfx_arena_alloc(&s->made->arena, pfx_round_up(bytes, QUAD_BYTES));
    return pfx_add_job_buffer(s, pfx_round_up(bytes, QUAD_BYTES),
                              padded ? memcpy(padded, value, bytes) : NULL);
}

/* Narrow elements keep their places in their words, so that whole words can be copied. */
static pfx_binding add_bounce_buffer(pfx_scheduler *s, pfx_range range) {
    uint64_t lead = range.offset % 4;
    return pfx_slice_binding(pfx_add_job_buffer(s, pfx_round_up(lead + range.size, 4), NULL), lead,
                             range.size);
}

static void find_homes(pfx_scheduler *s) {
    const pfx_program *program = s->program;
    const pfx_ranges *ranges = &s->ranges;
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++)
        s->homes[role] = s->bounces[role] ? add_bounce_buffer(s, ranges->of[role])
                                          : (pfx_binding){PFX_OWNER_CALLER, ranges->of[role]};
    if (!ranges->of[PFX_ROLE_SCRATCH].buffer && program->recipe.scratch_bytes > 0)
        s->homes[PFX_ROLE_SCRATCH] = pfx_add_job_buffer(s, program->recipe.scratch_bytes, NULL);
    if (ranges->of[PFX_ROLE_DISPATCH_OUT].buffer && !ranges->of[PFX_ROLE_COUNT_OUT].buffer)
        s->homes[PFX_ROLE_COUNT_OUT] = pfx_add_job_buffer(s, sizeof(uint32_t), NULL);
    for (uint32_t i = 0; i < program->constant_count; i++) {
        const pfx_constant_home *constant = &program->constants[i];
        if (!ranges->of[constant->role].buffer)
            s->homes[constant->role ? constant->role : PFX_HOME_CONSTANTS + i] =
                pfx_add_job_buffer(s, constant->contents.size, constant->contents.data);
    }
    if (program->persistent_bytes == 0 || ranges->extents[0] < program->persistent_from_count)
        return;
    pfx_binding *home = &s->homes[PFX_HOME_PERSISTENT];
    *home = pfx_add_job_buffer(s, program->persistent_bytes,
                               pfx_arena_alloc(&s->made->arena, program->persistent_bytes));
    s->made->schedule.buffers[home->range.buffer].is_persistent = true;
}

/* An output array is copied in too, so that what the job leaves unwritten comes back unchanged. */
static void add_bounces(pfx_scheduler *s, bool back) {
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++) {
        const pfx_port *port = &s->program->recipe.ports[role];
        bool is_overwritten = port->written && !port->is_updated && port->kind == PFX_PORT_VALUE &&
                              port->bytes % 4 == 0;
        if (!s->bounces[role] || !(back ? port->written : !is_overwritten))
            continue;
        pfx_binding theirs = {PFX_OWNER_CALLER, s->ranges.of[role]}, ours = s->homes[role];
        pfx_add_task(s, pfx_copy_step(s->program, ours.range), back ? ours : theirs,
                     back ? theirs : ours);
    }
}

/* ---- Extents on the GPU ---- */

/* What a stage's opening step has written: its extents, and then each of its steps' grids. */
typedef struct control {
    bool is_open;
    pfx_binding binding; /* Empty if the extents are not on the GPU. */
    uint32_t grids_used;
} control;

static bool is_on_gpu(const pfx_scheduler *s, const pfx_stage *stage) {
    return s->homes[stage->read_from[0].home].range.size ||
           s->homes[stage->read_from[1].home].range.size;
}

static bool is_of_stage(const pfx_scheduler *s, const pfx_step *step, uint32_t stage) {
    return step->stage == stage && pfx_step_runs(s->program, &s->ranges, step);
}

/* See open_job in kernel::support. */
static void open_stage(pfx_scheduler *s, uint32_t stage, control *opened) {
    const pfx_program *program = s->program;
    bool reads = is_on_gpu(s, &program->stages[stage]);
    opened->is_open = true;
    if (program->counts_in_steps ||
        !(reads || (stage == 0 && s->homes[PFX_ROLE_STATUS].range.size)))
        return;
    uint32_t(*grids)[3] =
        pfx_arena_alloc(&s->made->arena, sizeof *grids * (program->step_count + 1));
    uint32_t count = 0;
    for (const pfx_step *step = program->steps; step && grids; step = step->next) {
        if (!is_of_stage(s, step, stage))
            continue;
        pfx_grid grid = pfx_bound_grid(step->grid, pfx_step_extent(program, &s->ranges, step, 1));
        grids[count][0] = pfx_max(grid.per_group, 1);
        grids[count][1] = grid.max_groups ? grid.max_groups : UINT32_MAX;
        grids[count++][2] = grid.extra_groups;
    }
    pfx_binding binding = pfx_add_job_buffer(s, (count + 1ULL) * QUAD_BYTES, NULL);
    pfx_add_task(s, pfx_opening_step(program, stage, count),
                 pfx_add_job_buffer(s, sizeof *grids * pfx_max(count, 1), grids), binding);
    pfx_schedule *schedule = &s->made->schedule;
    if (!s->made->arena.failed)
        schedule->dispatches[schedule->dispatch_count - 1].writes_arguments = true;
    if (reads)
        opened->binding = binding;
}

static void add_step(pfx_scheduler *s, const pfx_step *step, control *opened) {
    pfx_schedule *schedule = &s->made->schedule;
    pfx_binding *bindings = pfx_add_dispatch(s, step);
    if (!bindings || opened->binding.range.size == 0)
        return;
    pfx_dispatch *dispatch = &schedule->dispatches[schedule->dispatch_count - 1];
    pfx_launcher *launcher = &s->made->launchers[schedule->dispatch_count - 1];
    launcher->is_counted_on_gpu = true;
    bindings[step->form->control_binding] = pfx_slice_binding(opened->binding, 0, QUAD_BYTES);
    dispatch->indirect = step->grid.per_group &&
                         pfx_grid_groups(launcher->grid, launcher->own_count) > MAX_IDLE_GROUPS;
    schedule->has_indirect |= dispatch->indirect;
    dispatch->arguments =
        pfx_slice_binding(opened->binding, (uint64_t)++opened->grids_used * QUAD_BYTES, QUAD_BYTES);
}

static void add_steps(pfx_scheduler *s) {
    control controls[PFX_MAX_STAGES] = {0};
    open_stage(s, 0, &controls[0]);
    for (const pfx_step *step = s->program->steps; step; step = step->next) {
        if (!pfx_step_runs(s->program, &s->ranges, step))
            continue;
        if (!controls[step->stage].is_open)
            open_stage(s, step->stage, &controls[step->stage]);
        add_step(s, step, &controls[step->stage]);
    }
}

/* ---- The whole ---- */

/* Without immediates, each dispatch finds its args in a buffer, just before the count's bytes. */
static void store_args(pfx_scheduler *s) {
    const pfx_schedule *schedule = &s->made->schedule;
    size_t bytes = (size_t)schedule->dispatch_count * PFX_ALIGNMENT;
    char *contents = pfx_arena_alloc(&s->made->arena, bytes);
    if (!contents || bytes == 0)
        return;
    pfx_binding buffer = pfx_add_job_buffer(s, bytes, contents);
    for (size_t i = 0; i < schedule->dispatch_count; i++) {
        const pfx_dispatch *dispatch = &schedule->dispatches[i];
        const pfx_launcher *launcher = &s->made->launchers[i];
        uint32_t binding_count = schedule->recipe->kernels[dispatch->kernel]->binding_count;
        memcpy(contents + i * PFX_ALIGNMENT, launcher->args, sizeof launcher->args);
        if (launcher->has_dynamic_offsets)
            ((pfx_binding *)dispatch->bindings)[binding_count - PFX_MAX_DYNAMIC_OFFSETS - 1] =
                pfx_slice_binding(buffer, i * PFX_ALIGNMENT, sizeof launcher->args);
    }
}

static pfx_status fill(pfx_scheduler *s, const pfx_buffers *buffers) {
    const pfx_program *program = s->program;
    pfx_schedule *schedule = &s->made->schedule;
    pfx_arena *arena = &s->made->arena;
    PFX_TRY(pfx_check_ranges(program, buffers, &s->ranges));
    PFX_TRY(pfx_find_bounces(program, &s->ranges, s->bounces));
    schedule->max_count = s->ranges.extents[0];
    schedule->buffers = pfx_arena_alloc(arena, MAX_BUFFERS * sizeof *schedule->buffers);
    if (!schedule->buffers)
        return PFX_NO_MEMORY;
    find_homes(s);
    if (buffers->params_value.data)
        s->homes[PFX_ROLE_PARAMS] = copy_params(s, buffers->params_value.data);
    pfx_find_alarms(s);

    size_t most = program->step_count + program->stage_count + schedule->alarm_dispatches + 1;
    for (pfx_role role = PFX_ROLE_NONE; role < PFX_ROLE_END; role++)
        most += s->bounces[role] ? 2 : 0;
    schedule->dispatches = pfx_arena_alloc(arena, most * sizeof *schedule->dispatches);
    s->made->launchers = pfx_arena_alloc(arena, most * sizeof *s->made->launchers);
    if (arena->failed)
        return PFX_NO_MEMORY;

    pfx_reset_alarms(s);
    add_bounces(s, false);
    add_steps(s);
    if (buffers->dispatch_out.buffer)
        pfx_add_task(s, pfx_dispatch_step(program, buffers->dispatch_size),
                     s->homes[PFX_ROLE_COUNT_OUT], s->homes[PFX_ROLE_DISPATCH_OUT]);
    pfx_report_alarms(s);
    add_bounces(s, true);
    if (!(program->target.granted.features & PFX_FEATURE_IMMEDIATES))
        store_args(s);
    return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

pfx_status pfx_make_schedule(const pfx_recipe *recipe, const pfx_buffers *buffers,
                             pfx_schedule **schedule) {
    PFX_NEED(schedule);
    *schedule = NULL;
    PFX_NEED(recipe);
    PFX_NEED(buffers);
    pfx_scheduler s = {.program = pfx_program_of(recipe),
                       .made = calloc(1, sizeof *s.made),
                       .first_index = buffers->first_index,
                       .carries = buffers->carries};
    if (!s.made)
        return PFX_NO_MEMORY;
    s.made->schedule.recipe = recipe;
    /* The descriptor's initial value is no carry. */
    if (!buffers->initial.buffer)
        s.carries &= ~(uint32_t)PFX_CARRIES_IN;
    pfx_status status = fill(&s, buffers);
    if (status.code == PFX_OK)
        *schedule = &s.made->schedule;
    else
        pfx_free_schedule(&s.made->schedule);
    return status;
}

void pfx_free_schedule(pfx_schedule *schedule) {
    pfx_full_schedule *whole = (pfx_full_schedule *)schedule;
    if (whole)
        pfx_arena_release(&whole->arena);
    free(whole);
}
