/* What the files that make a schedule share. */
#ifndef PFX_CORE_PLAN_SCHEDULER_H
#define PFX_CORE_PLAN_SCHEDULER_H

#include "core/plan/alarms.h"
#include "core/plan/bounce.h"
#include "core/plan/form.h"

/* What a launch needs to know of a dispatch, beyond its public part. */
typedef struct pfx_launcher {
    pfx_grid grid;
    uint32_t args[PFX_MAX_ARGS];
    bool has_dynamic_offsets, is_counted_on_gpu;
    bool has_own_count; /* Its stage's first extent is not the recorded one, but this: */
    uint32_t own_count;
} pfx_launcher;

typedef struct pfx_full_schedule {
    pfx_schedule schedule;
    pfx_launcher *launchers;
    pfx_arena arena;
} pfx_full_schedule;

/* The device's buffers: a table whose entry i holds i, which also stands in for absent inputs, and
 * a place for each absent output to be bound. */
enum { PFX_DEVICE_TABLE, PFX_DEVICE_SINK };

typedef struct pfx_scheduler {
    const pfx_program *program;
    pfx_full_schedule *made;
    pfx_ranges ranges;
    uint32_t first_index, carries;
    bool bounces[PFX_HOME_END];
    pfx_binding homes[PFX_HOME_END];

    /* Where loops are guarded. */
    pfx_binding alarm_buffer;
    uint32_t alarm_count;
    pfx_binding *alarms; /* The words in which kernels raise them. The job's own comes first. */
} pfx_scheduler;

/* ---- Dispatches (dispatch.c) ---- */

pfx_binding pfx_add_job_buffer(pfx_scheduler *s, uint64_t bytes, const void *contents);
pfx_binding pfx_slice_binding(pfx_binding binding, uint64_t offset, uint64_t size);

/* What one of a step's views is bound to. */
pfx_binding pfx_find_view(const pfx_scheduler *s, const pfx_step *step, const pfx_view *view);

/* Gives the dispatch's bindings, or NULL if memory ran out. */
pfx_binding *pfx_add_dispatch(pfx_scheduler *s, const pfx_step *step);

/* For a step of support.h. */
void pfx_add_task(pfx_scheduler *s, pfx_step step, pfx_binding source, pfx_binding destination);

/* ---- Alarms (alarms.c) ---- */

/* The first comes before any dispatch is added. Each alarm takes two. */
void pfx_find_alarms(pfx_scheduler *s);
void pfx_reset_alarms(pfx_scheduler *s);
void pfx_report_alarms(pfx_scheduler *s);

#endif
