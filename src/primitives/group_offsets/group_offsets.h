/* What the primitives on groups share: their extents, and the port of their offsets. */
#ifndef PFX_PRIMITIVES_GROUP_OFFSETS_GROUP_OFFSETS_H
#define PFX_PRIMITIVES_GROUP_OFFSETS_GROUP_OFFSETS_H

#include "core/plan/declare.h"

/* The count, and the groups, which the option `groups` fixes. */
enum { PFX_GROUPS_EXTENT = 1 };
extern const pfx_extent pfx_group_extents[];

#define PFX_PER_GROUP(name) PFX_ARRAY_ALONG(name, 1 << PFX_GROUPS_EXTENT), .written = true
#define PFX_GROUP_OFFSETS PFX_PER_GROUP(OFFSETS_OUT), .more = 1, .bytes = 4

/* Refuses 0. */
pfx_status pfx_check_groups(uint32_t groups);

#endif
