/* Plans the dense reduce of small elements, which sorts by few bits of the keys, or by none. */
#ifndef PFX_PRIMITIVES_GROUP_REDUCE_TABLES_H
#define PFX_PRIMITIVES_GROUP_REDUCE_TABLES_H

#include "blocks/monoid/monoid.h"
#include "primitives/group/group.h"

enum {
    PFX_BUCKETS_EXTENT = 2,     /* See group_reduce::pieces. */
    PFX_MOST_TABLED_BYTES = 16, /* Of T. */
};

/* The monoid uses no index, and its elements are `values`: PFX_VALUES_32 or PFX_VALUES_64. */
void pfx_add_table_steps(pfx_planner *planner, const pfx_monoid *monoid, const pfx_group_keys *keys,
                         pfx_sort_values values);

#endif
