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
    float scale;       /* Bins to a unit of distance. */

    /* Added to that product, `base` gives a low guess, between two powers of two. Its bits are then
     * a number in fixed point. */
    float base;
    uint32_t fraction_bits;
    uint32_t first_whole; /* Its whole part in bin 0. */
    uint32_t doubtful;    /* From this fraction on, the element may lie in the next bin. */

    uint32_t widest;  /* The most bins that a bracket holds. */
    float margins[2]; /* Added to the product, they give the ends of the bracket. */
    uint32_t padding[2];
} pfx_guide;

/* Checks the range, and gives the table's place. */
pfx_status pfx_plan_even_bins(pfx_planner *planner, const pfx_histogram_desc *desc,
                              pfx_place *table);

#endif
