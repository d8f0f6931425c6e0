/* Plans order::order, for primitives that compare keys: those of a pfx_type as the sort ranks them,
 * or any elements by the caller's `less`. */
#ifndef PFX_BLOCKS_ORDER_ORDER_H
#define PFX_BLOCKS_ORDER_ORDER_H

#include "core/plan/builder.h"
#include "core/plan/declare.h"

#define PFX_ORDER_OPTIONS(X) X(key, .names = pfx_name_type) X(wgsl) X(descending)

/* For a primitive that compares two arrays: the count, and the length of `second_in`. */
extern const pfx_extent pfx_two_arrays[];
#define PFX_SECOND_CAPACITY_OPTION(X) X(second_capacity, .is_for_plans = true)

typedef struct pfx_order {
    pfx_type key;
    bool descending;
    const pfx_user_code *less; /* NULL for a pfx_type. */
    uint32_t key_bytes;
    uint32_t key_words; /* That a kernel holds one in. */
} pfx_order;

/* `wgsl` declares `less`, or is NULL. Adds the ports of its buffers. */
pfx_status pfx_plan_order(pfx_planner *planner, pfx_type key, const char *wgsl, bool descending,
                          pfx_order *order);

void pfx_add_order(pfx_builder *kernel, const pfx_order *order);

#endif
