/* The steps that bring each group's elements together, for the primitives that are built on group.
 * Their planners' extents begin with pfx_group_extents. */
#ifndef PFX_PRIMITIVES_GROUP_GROUP_H
#define PFX_PRIMITIVES_GROUP_GROUP_H

#include "core/plan/builder.h"
#include "core/plan/parts.h"
#include "primitives/group_offsets/group_offsets.h"

/* What group::keys needs to give each element its number: its key or, for a stray, the number of
 * groups. */
typedef struct pfx_group_keys {
    uint32_t groups;
    pfx_role role;
    uint32_t bytes;
    bool is_signed;
    const pfx_user_code *code; /* NULL unless the caller's function gives the keys. */
} pfx_group_keys;

/* Checks the description, and sizes the port of this role. */
pfx_status pfx_plan_group_keys(pfx_planner *planner, const pfx_group_desc *desc, pfx_role role,
                               pfx_group_keys *keys);
void pfx_add_group_keys(pfx_builder *kernel, const pfx_group_keys *keys);

/* Gives u32s that are the numbers of all but the strays, and at least those of the strays. They are
 * the keys themselves, or else a step writes them to new scratch. */
pfx_place pfx_find_word_keys(pfx_planner *planner, const pfx_group_keys *keys);

/* A sort of u32s by a range of their bits, and the offsets of the groups that those bits number. */
typedef struct pfx_grouping {
    pfx_place keys; /* Becomes the sorted ones. */
    uint32_t begin_bit, end_bit;
    uint32_t extent; /* That counts these groups. */
    bool is_bounded; /* Strays go last, whatever their bits. */

    pfx_sort_values values;
    pfx_place values_in;
    pfx_place values_out, offsets; /* PFX_NEW_SCRATCH becomes the region. */
} pfx_grouping;

void pfx_add_grouping(pfx_planner *planner, pfx_grouping *grouping);

/* The same for the groups of these keys. It sets the members that come before `values`. */
void pfx_group_by_numbers(pfx_planner *planner, const pfx_group_keys *keys, pfx_grouping *grouping);

/* All the steps of a group, if it has no more than the tuning's few groups. */
void pfx_add_counting_sort(pfx_planner *planner, const pfx_group_keys *keys);

#endif
