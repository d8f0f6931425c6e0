/* What a primitive's planner works with. It sizes its ports, reserves scratch, builds kernels
 * (builder.h) and lists steps (step.h). The first failure is kept and ends the plan, so most of
 * these calls return no status. */
#ifndef PFX_CORE_PLAN_PLANNER_H
#define PFX_CORE_PLAN_PLANNER_H

#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/plan/memory.h"
#include "core/plan/place.h"

/* Kernels index with 32 bits, and round counts up to whole tiles. */
#define PFX_MAX_COUNT (UINT32_MAX - (UINT64_C(1) << 20))

/* What a plan allows of the buffers that are bound to it. */
typedef struct pfx_usage {
    bool in_place, any_offset, shared_buffer;
} pfx_usage;

/* A primitive that is a part of another has a planner of its own. See parts.h. */
typedef struct pfx_planner {
    const pfx_target *target;
    const pfx_tuning *tuning;
    pfx_usage usage;
    pfx_port *ports; /* By role. */
    bool idles_in,
        idles_out; /* Set before sizing these two ports, if the caller's WGSL needs none. */

    /* The core's own. */
    pfx_core *core;
    struct pfx_program *program;
    pfx_status *status;
    const pfx_primitive *primitive;
    const void *desc;
    struct pfx_wiring *wiring; /* NULL unless it plans a part. */
    uint32_t stage;
} pfx_planner;

/* Keeps the first failure. */
void pfx_note(pfx_planner *planner, pfx_status status);

/* As pfx_recall, for as long as the recipe lasts. */
pfx_status pfx_remember(pfx_planner *planner, const pfx_request *request, const void **value);

/* Says that results depend on `first_index`. */
void pfx_use_index(pfx_planner *planner);

/* Says that a host array must not go through this plan in pieces. */
void pfx_keep_whole(pfx_planner *planner);

/* Says that kernels may raise a bit that fails a call on host arrays. See pfx_status_error. */
void pfx_heed_status(pfx_planner *planner);

/* Whether kernels may call releaseFence() and acquireFence(), which order atomics between
 * workgroups. Vulkan has them, but not over Metal, where any other vendor's GPU might be. */
bool pfx_has_fences(const pfx_planner *planner);

/* ---- Ports ---- */

/* Gives a declared port the size of its elements, and limits its extents to what one binding holds.
 * Does nothing if the description leaves the port out. The planner may go on to set the members of
 * the result that follow `bytes`. */
pfx_port *pfx_size_port(pfx_planner *planner, pfx_role role, uint32_t bytes);

/* The same for an array that lies in `rows`, or has `more`. A port that is declared as a single
 * value becomes such an array, and as an input it `broadcasts`. */
pfx_port *pfx_size_rows(pfx_planner *planner, pfx_role role, uint32_t bytes, pfx_rows rows,
                        uint32_t more);

/* The same for an array that follows no extent, since the description fixes its length. */
pfx_port *pfx_size_fixed(pfx_planner *planner, pfx_role role, uint32_t bytes, uint64_t length);

/* For a port that no declaration can foresee. */
void pfx_add_port(pfx_planner *planner, pfx_port port);

static inline bool pfx_has_port(const pfx_planner *planner, pfx_role role) {
    return planner->ports[role].kind != PFX_PORT_UNUSED;
}

/* ---- Extents, by their place in the declaration ---- */

void pfx_limit_extent(pfx_planner *planner, uint32_t extent, uint64_t largest);

/* The capacity, cut down to the limits so far: safe to compute with. */
uint64_t pfx_extent_capacity(const pfx_planner *planner, uint32_t extent);

/* For an extent that is neither measured nor an option's. */
void pfx_fix_extent(pfx_planner *planner, uint32_t extent, uint64_t length);

/* The same for the count. */
#define pfx_limit_capacity(planner, largest) pfx_limit_extent(planner, 0, largest)
#define pfx_capacity(planner) pfx_extent_capacity(planner, 0)

/* The largest capacity that the ports so far allow on a device with any amount of memory. A
 * kernel's text may follow this, and no limit on memory, so that a baked one serves many devices.
 */
uint64_t pfx_capacity_on_any_device(const pfx_planner *planner);

/* ---- Memory ---- */

/* The most bytes that a view can span. */
uint64_t pfx_max_view_bytes(const pfx_planner *planner);

/* The most that all reservations may add up to, since scratch is one range of one buffer. */
uint64_t pfx_max_scratch_bytes(const pfx_planner *planner);

/* The most for a region that fits one view, and leaves half of the scratch to the others. */
uint64_t pfx_max_region_bytes(const pfx_planner *planner);

pfx_place pfx_reserve_scratch(pfx_planner *planner, uint64_t bytes);

/* Gives the home of a copy, which kernels may read. Unless `role` is PFX_ROLE_NONE, the copy only
 * stands in for that buffer of the caller's. */
pfx_place pfx_add_constant(pfx_planner *planner, pfx_bytes contents, pfx_role role);

/* Memory of the job's own, which starts as zeros and lasts from one execution to the next. A job
 * that cannot reach `from_count` elements goes without. `place` is zero, or the region that was
 * reserved last, to be resized. */
void pfx_reserve_persistent(pfx_planner *planner, uint32_t bytes, uint32_t from_count,
                            pfx_place *place);

#endif
