/* Calls on host arrays, for any primitive. The recipe's ports say what travels each way. */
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

/* These leave out the initial value and the options for plans. A copy has its own text. */
bool pfx_describes_same_plan(const pfx_primitive *primitive, const void *a, const void *b);
pfx_status pfx_copy_description(pfx_arena *arena, const pfx_primitive *primitive, const void *desc,
                                void **copy);

/* ---- The caller's memory ---- */

/* What the caller gave for each role. A role with no `data` has no size. */
typedef struct pfx_host_memory {
    uint64_t extents[PFX_MAX_EXTENTS];
    pfx_bytes roles[PFX_ROLE_END];
    void *backups[PFX_ROLE_END]; /* Of outputs that lie on inputs. */
} pfx_host_memory;

pfx_status pfx_find_host_memory(const pfx_host_call *call, const pfx_recipe *recipe,
                                pfx_host_memory *memory);

/* Results arrive a batch at a time, so a failure could leave an input half overwritten. These copy
 * such inputs beforehand, unless the descriptor has `in_place`, and free the copies afterwards. */
pfx_status pfx_back_up_inputs(const pfx_host_call *call, const pfx_recipe *recipe,
                              pfx_host_memory *memory);
void pfx_release_backups(pfx_host_memory *memory, bool restore);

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
    uint64_t piece;       /* The capacity, unless a call that cannot stream needs more. */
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

pfx_status pfx_set_host_capacity(pfx_device *device, pfx_host_plan *cached, uint64_t capacity);

/* These two need an idle GPU. Trimming frees buffers that are too large to keep. */
pfx_status pfx_reserve_host_buffer(pfx_device *device, pfx_role role, uint64_t bytes);
void pfx_trim_host(pfx_device *device);

/* The device's `destroy_host`. */
void pfx_destroy_host(pfx_device *device);

#endif
