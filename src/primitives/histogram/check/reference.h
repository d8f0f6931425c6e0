/* Where a value belongs, by exact comparisons that share nothing with the planner's. */
#ifndef PFX_PRIMITIVES_HISTOGRAM_CHECK_REFERENCE_H
#define PFX_PRIMITIVES_HISTOGRAM_CHECK_REFERENCE_H

#include <prefixa/histogram.h>

/* Whether the element whose bits are `stored` is at or past edge `edge` of a range's even bins. */
bool pfx_reference_reaches(const pfx_histogram_desc *desc, uint64_t stored, uint32_t edge);

/* Gives `desc->bins` for an element that is outside. `edges` is NULL unless they are given. */
uint32_t pfx_reference_bin(const pfx_histogram_desc *desc, const void *edges, uint64_t stored);

#endif
