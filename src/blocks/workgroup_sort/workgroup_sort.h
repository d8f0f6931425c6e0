/* Plans workgroup_sort::sort, a stable sort of one tile in workgroup memory. */
#ifndef PFX_BLOCKS_WORKGROUP_SORT_WORKGROUP_SORT_H
#define PFX_BLOCKS_WORKGROUP_SORT_WORKGROUP_SORT_H

#include "blocks/sortable/sortable.h"

typedef struct pfx_sort_tile {
    uint32_t threads, items; /* Items for each thread. */
    uint32_t keys;           /* In all. */
    uint32_t row;            /* Threads that share counters. */
    uint32_t digit_bits;
    uint32_t item_words; /* That the stage holds at once for each item. */
    uint32_t reach;      /* See workgroup_sort::cells. */
} pfx_sort_tile;

/* Zero leaves a choice to the tuning. */
typedef struct pfx_sort_needs {
    uint32_t threads, words; /* Wanted, and for each thread. */
    uint32_t digit_bits;
    uint32_t item_words;
    bool sorts_keys;      /* With workgroup_sort::sort, and not only by digits. */
    uint32_t other_bytes; /* Of workgroup memory, for the kernel's own use. */
} pfx_sort_needs;

/* The nearest that the device can hold. */
pfx_sort_tile pfx_choose_sort_tile(const pfx_planner *planner, pfx_sort_needs needs);

/* The kernel has `tile.threads` threads, and also needs pfx_add_sortable. This adds the
 * collectives. */
void pfx_add_sort_tile(pfx_builder *kernel, pfx_sort_tile tile);

#endif
