/* Turns a type and an operator into WGSL, by way of monoid::built_in. */
#ifndef PFX_BLOCKS_MONOID_BUILT_IN_H
#define PFX_BLOCKS_MONOID_BUILT_IN_H

#include "blocks/monoid/monoid.h"

/* Fills in `source`, whose `type` becomes that of the arithmetic, and what is known of the monoid
 * beforehand. */
pfx_status pfx_begin_built_in(pfx_arena *arena, pfx_monoid_source *source,
                              pfx_arithmetic arithmetic, pfx_monoid *monoid);

/* The WGSL holds every number as words, but callers see their own types. */
pfx_monoid_layout pfx_built_in_layout(const pfx_monoid_source *source);

#endif
