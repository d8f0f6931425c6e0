/* Plans a reduce along an axis. */
#ifndef PFX_PRIMITIVES_REDUCE_AXIS_H
#define PFX_PRIMITIVES_REDUCE_AXIS_H

#include "blocks/lines/lines.h"

pfx_status pfx_plan_axis_reduce(pfx_lines lines);

#endif
