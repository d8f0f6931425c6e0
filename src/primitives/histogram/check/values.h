/* Bins and values for a histogram's cases: those that a careless one would get wrong. */
#ifndef PFX_PRIMITIVES_HISTOGRAM_CHECK_VALUES_H
#define PFX_PRIMITIVES_HISTOGRAM_CHECK_VALUES_H

#include "check/cases/marked.h"

#include <prefixa/histogram.h>

/* One of many, from a few units in the last place to far beyond the type. */
void pfx_choose_range(const pfx_attempt *attempt, pfx_histogram_desc *desc);

/* `desc->bins + 1` that do not decrease. Some repeat, and the ends may be the type's own. */
void *pfx_make_edges(pfx_attempt *attempt, const pfx_histogram_desc *desc);

/* The bits of a value: on an edge, a step to either side, between two, or any at all. */
uint64_t pfx_make_binned_value(const pfx_histogram_desc *desc, const void *edges, uint64_t seed,
                               uint32_t index);

#endif
