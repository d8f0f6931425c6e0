/* Plans a scan along an axis. */
#ifndef PFX_PRIMITIVES_SCAN_AXIS_H
#define PFX_PRIMITIVES_SCAN_AXIS_H

#include "blocks/lines/lines.h"

pfx_status pfx_plan_axis_scan(pfx_lines lines);

#endif
