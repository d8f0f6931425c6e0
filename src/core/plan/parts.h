/* Lets a planner add the steps of another primitive, as a part of its own. */
#ifndef PFX_CORE_PLAN_PARTS_H
#define PFX_CORE_PLAN_PARTS_H

#include "core/plan/step.h"

/* For a port of the part: reserve as much scratch as it needs. The wiring then holds the region,
 * for later steps and parts to use. */
#define PFX_NEW_SCRATCH PFX_AT(SCRATCH)

typedef struct pfx_wiring {
    /* By the part's role: one of the planner's ports, or a region. An output that is wired to the
     * same place as its input is written in place. `count_in` may be a word that an earlier step
     * wrote. The buffers of the caller's WGSL become ports of the whole. */
    pfx_place places[PFX_ROLE_END];

    /* By the part's extent: which of the planner's it is. Zero makes the counts the same. */
    uint32_t extents[PFX_MAX_EXTENTS];

    pfx_condition condition; /* For all its steps. */

    /* The plan gets the part's kernels, and none of its steps or scratch. A plan that does use the
     * part then compiles nothing. */
    bool is_unused;
} pfx_wiring;

/* The part takes its capacities and its usage from the planner, whatever `desc` says. */
void pfx_add_part(pfx_planner *planner, const pfx_primitive *primitive, const void *desc,
                  pfx_wiring *wiring);

/* A part limits the capacity as if all the scratch were its own. This leaves room for so many bytes
 * for each element, among all the parts, an eighth more for their bookkeeping, and `other_bytes`.
 */
void pfx_limit_by_scratch(pfx_planner *planner, uint32_t element_bytes, uint64_t other_bytes);

/* Scratch for an array that follows the count. */
pfx_place pfx_reserve_per_element(pfx_planner *planner, uint32_t element_bytes);

#endif
