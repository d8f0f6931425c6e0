/* What the histogram's planner shares with that of its partition. */
#ifndef PFX_PRIMITIVES_HISTOGRAM_HISTOGRAM_H
#define PFX_PRIMITIVES_HISTOGRAM_HISTOGRAM_H

#include "blocks/elements/function.h"

/* histogram::share and histogram::results explain the words. */
typedef struct pfx_histogram {
    const pfx_histogram_desc *desc;
    const pfx_element_function *function; /* NULL without WGSL. */
    pfx_place edges;                      /* No place unless bins have edges. */
    bool is_even, has_rows, counts_bytes;
    uint32_t in_bytes, rows;
    uint32_t items; /* In a pack. */
    uint32_t threads, counters, max_windows, piece;
    uint32_t window;        /* The most slots in one. */
    uint32_t tree_levels;   /* 0 unless given edges fit beside the counts, */
    uint32_t free_counters; /* which are left so many. */

    /* Of histogram::partition. */
    uint32_t partition_threads, partition_loads;
} pfx_histogram;

/* For histogram::packs and histogram::bins, */
void pfx_add_histogram_input(pfx_builder *kernel, const pfx_histogram *h);

/* and for histogram::counters, histogram::results and histogram::stretches. */
void pfx_add_histogram_results(pfx_builder *kernel, const pfx_histogram *h);

void pfx_choose_partition_tile(const pfx_planner *planner, pfx_histogram *h);

static inline uint32_t pfx_partition_tile(const pfx_histogram *h) {
    return h->partition_threads * h->partition_loads * h->items;
}

/* The count from which a partition pays, or 0 if this plan has none. */
uint32_t pfx_least_partitioned(const pfx_planner *planner, const pfx_histogram *h);

/* Adds the steps that count all but the last elements, into results that are ready to be added to.
 */
void pfx_add_partition(pfx_planner *planner, const pfx_histogram *h);

#endif
