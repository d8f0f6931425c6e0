/* A scan down over a monoid of the library's own, for clip boxes. */
#ifndef PFX_PRIMITIVES_SCAN_DOWN_SCAN_DOWN_H
#define PFX_PRIMITIVES_SCAN_DOWN_SCAN_DOWN_H

#include "blocks/tree/tree.h"

extern const pfx_port pfx_scan_down_ports[];

pfx_status pfx_plan_descent(pfx_planner *planner, pfx_monoid_source source, bool byte_events,
                            bool exclusive);

#endif
