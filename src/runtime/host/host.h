/* Calls on host arrays, for any primitive. The core's pfx_call says what travels each way. */
#ifndef PFX_HOST_HOST_H
#define PFX_HOST_HOST_H

#include "core/plan/options.h"
#include "runtime/internal.h"

typedef struct pfx_host_call {
    const pfx_primitive *primitive;
    const void *desc;
    const pfx_arrays *arrays;
    size_t count;
} pfx_host_call;

pfx_status pfx_call_on_host(pfx_device *device, const pfx_host_call *call);

/* ---- Descriptions ---- */

/* These leave out the initial value and the options for plans. A copy has its own text, and a
 * capacity of 1: the real one depends on the size of an element, which only a recipe knows. */
bool pfx_describes_same_plan(const pfx_primitive *primitive, const void *a, const void *b);
pfx_status pfx_copy_description(pfx_arena *arena, const pfx_primitive *primitive, const void *desc,
                                void **copy);

/* ---- The caller's memory ---- */

typedef struct pfx_host_memory {
    pfx_call call;
    const char *data[PFX_ROLE_END]; /* What the caller gave for each role, or a copy of it. */
    void *copies[PFX_ROLE_END];
} pfx_host_memory;

/* Checks the arrays, and has the core decide how they travel. */
pfx_status pfx_find_host_memory(const pfx_core *core, const pfx_host_call *call,
                                const pfx_recipe *recipe, pfx_host_memory *memory);

/* These make the copies and backups that the call needs, and free them. */
pfx_status pfx_copy_host_memory(pfx_host_memory *memory);
void pfx_release_host_memory(pfx_host_memory *memory, bool restore);

/* ---- What a device keeps between calls ---- */

enum { PFX_HOST_PLANS = 16 };

typedef struct pfx_host_job {
    pfx_job *job;
    pfx_buffers buffers; /* That it was bound to. */
} pfx_host_job;

typedef struct pfx_host_plan {
    const pfx_primitive *primitive;
    void *desc; /* With no initial value and no options for plans. */
    pfx_arena arena;
    pfx_plan *plan;
    pfx_host_job jobs[2]; /* For even and odd pieces. */
    uint64_t last_call;
} pfx_host_plan;

typedef struct pfx_host {
    pfx_host_plan plans[PFX_HOST_PLANS];
    pfx_buffer *buffers[PFX_ROLE_END]; /* Shared by all plans. */
    uint64_t calls;
} pfx_host;

/* Finds or makes a plan for the call's description, at whatever capacity. */
pfx_status pfx_find_host_plan(pfx_device *device, const pfx_host_call *call, pfx_host_plan **found);

pfx_status pfx_fit_host_plan(pfx_device *device, pfx_host_plan *cached, const pfx_call *call);

/* These two need an idle GPU. Trimming frees buffers that are too large to keep. */
pfx_status pfx_reserve_host_buffer(pfx_device *device, pfx_role role, uint64_t bytes);
void pfx_trim_host(pfx_device *device);

/* The device's `destroy_host`. */
void pfx_destroy_host(pfx_device *device);

#endif
