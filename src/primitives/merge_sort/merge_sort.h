/* The sort by the caller's `less`. It has no declaration of its own, and works on the sort's ports.
 */
#ifndef PFX_PRIMITIVES_MERGE_SORT_MERGE_SORT_H
#define PFX_PRIMITIVES_MERGE_SORT_MERGE_SORT_H

#include "core/plan/planner.h"

/* `value_bytes` is 4 for indices, and 0 for no values. */
pfx_status pfx_plan_merge_sort(pfx_planner *planner, const pfx_sort_desc *desc,
                               uint32_t value_bytes);

#endif
