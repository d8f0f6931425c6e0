/* Plans a reduce along an axis, for the reduce itself and for segments that are rows. */
#ifndef PFX_PRIMITIVES_REDUCE_REDUCE_H
#define PFX_PRIMITIVES_REDUCE_REDUCE_H

#include "blocks/lines/lines.h"

pfx_status pfx_plan_axis_reduce(pfx_lines lines);

#endif
