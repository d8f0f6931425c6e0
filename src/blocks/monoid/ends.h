/* Plans monoid::ends: the optional values `initial` and `total`. */
#ifndef PFX_BLOCKS_MONOID_ENDS_H
#define PFX_BLOCKS_MONOID_ENDS_H

#include "blocks/monoid/monoid.h"

#define PFX_INITIAL_PORT                                                                           \
    { PFX_VALUE_IN(INITIAL), .optional = true }
#define PFX_TOTAL_PORT                                                                             \
    { PFX_VALUE_OUT(TOTAL), .optional = true }

/* `role` is either of the two. */
void pfx_size_end(pfx_planner *planner, const pfx_monoid *monoid, pfx_role role);

/* Takes a binding for each that the primitive has. */
void pfx_add_ends(pfx_builder *kernel, const pfx_monoid *monoid);

#endif
