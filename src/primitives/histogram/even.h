/* The table that histogram::edges reads for bins of equal width. */
#ifndef PFX_PRIMITIVES_HISTOGRAM_EVEN_H
#define PFX_PRIMITIVES_HISTOGRAM_EVEN_H

#include "core/plan/planner.h"

#include <prefixa/histogram.h>

/* It opens the table. After it come the least element that reaches each bin's left edge, up to
 * `last_bin`, and the greatest element that is inside. So the GPU only compares elements. */
typedef struct pfx_guide {
    uint32_t exponent; /* For f64: the largest of an element that is inside, as it is stored. */
    uint32_t last_bin; /* No element of the type reaches a later one. */
    uint32_t widest;   /* The most bins that a bracket of histogram::guess holds. */
    float scale;       /* Bins to a unit of distance. */
    float margins[2];  /* Added to that product, they give the ends of the bracket. */
    uint32_t padding[2];
} pfx_guide;

/* Checks the range, and gives the table's place. */
pfx_status pfx_plan_even_bins(pfx_planner *planner, const pfx_histogram_desc *desc,
                              pfx_place *table);

#endif
