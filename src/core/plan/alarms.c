#include "core/plan/scheduler.h"

pfx_status pfx_loop_limit_error(void) {
    return pfx_fail(PFX_ERROR_DRIVER,
                    "the results are wrong, because a kernel reached the driver's limit on loops: "
                    "older releases of lavapipe allow an invocation 65,535 trips in all; use a GPU "
                    "or a current Mesa, or shorten the loops in the WGSL");
}

static void note_alarm(pfx_scheduler *s, pfx_binding holder) {
    pfx_binding word = pfx_slice_binding(holder, holder.range.size - PFX_ALARM_FROM_END, 4);
    for (const pfx_binding *known = s->alarms; known < s->alarms + s->alarm_count; known++)
        if (known->owner == word.owner &&
            memcmp(&known->range, &word.range, sizeof word.range) == 0)
            return;
    s->alarms[s->alarm_count++] = word;
}

void pfx_find_alarms(pfx_scheduler *s) {
    const pfx_program *program = s->program;
    if (!pfx_guards_loops(&program->target) || !program->support.form)
        return;
    s->alarms = pfx_arena_alloc(&s->made->arena, (program->step_count + 1) * sizeof *s->alarms);
    if (!s->alarms)
        return;
    /* It stands in for empty regions too. */
    s->alarm_buffer = pfx_add_job_buffer(s, PFX_ALIGNMENT + PFX_ALARM_TAIL_BYTES, NULL);
    note_alarm(s, s->alarm_buffer);
    s->made->schedule.alarm = s->alarms[0];
    for (const pfx_step *step = program->steps; step; step = step->next)
        if (step->form->alarm && pfx_step_runs(program, &s->ranges, step))
            note_alarm(s, pfx_find_view(s, step, step->form->alarm));
    s->made->schedule.alarm_dispatches = 2 * s->alarm_count;
}

void pfx_reset_alarms(pfx_scheduler *s) {
    const pfx_binding zero = {PFX_OWNER_DEVICE, {PFX_DEVICE_TABLE, 0, 4}};
    for (uint32_t i = 0; i < s->alarm_count; i++)
        pfx_add_task(s, pfx_copy_step(s->program, s->alarms[i].range), zero, s->alarms[i]);
}

void pfx_report_alarms(pfx_scheduler *s) {
    uint32_t persistent_bytes = (uint32_t)s->homes[PFX_HOME_PERSISTENT].range.size;
    for (uint32_t i = s->alarm_count; i-- > 0;)
        pfx_add_task(s, pfx_report_step(s->program, i == 0, persistent_bytes), s->alarms[i],
                     i == 0 ? (pfx_binding){0} : s->alarms[0]);
}
