/* The steps that bring each group's elements together, for group and for the primitives built on
 * it. The planner has the extents pfx_group_extents. */
#ifndef PFX_PRIMITIVES_GROUP_GROUP_H
#define PFX_PRIMITIVES_GROUP_GROUP_H

#include "core/plan/parts.h"
#include "primitives/group_offsets/group_offsets.h"

typedef struct pfx_grouping {
    pfx_group_desc desc;
    pfx_role keys; /* The port, which pfx_add_grouping sizes. */

    pfx_sort_values values; /* What moves with the keys, */
    pfx_place values_in;

    /* and where the results go. Either may be PFX_NEW_SCRATCH, which then becomes the region. */
    pfx_place values_out, offsets;
} pfx_grouping;

pfx_status pfx_add_grouping(pfx_planner *planner, pfx_grouping *grouping);

#endif
