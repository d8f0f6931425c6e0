/* What the sort's steps (sort.c) and its kernels (kernels.c) agree on. */
#ifndef PFX_PRIMITIVES_SORT_SORT_H
#define PFX_PRIMITIVES_SORT_SORT_H

#include "blocks/workgroup_sort/workgroup_sort.h"

/* In words. See sort::state. */
enum {
    PFX_SORT_DIGITS = 256,
    PFX_SORT_STATE_TOTALS = 512,
    PFX_SORT_STATE_TILES = PFX_SORT_STATE_TOTALS + 8 * PFX_SORT_DIGITS,
};

typedef struct pfx_sort_plan {
    pfx_planner *planner;
    const pfx_sort_desc *desc;
    uint32_t key_bytes, value_bytes;
    uint32_t end_bit, places, place_bits;
} pfx_sort_plan;

/* The nearest that fits to `threads` threads with `words` words each. */
pfx_sort_tile pfx_choose_pass_tile(const pfx_sort_plan *sort, uint32_t threads, uint32_t words);

pfx_step pfx_sort_one_tile_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile);
pfx_step pfx_sort_histogram_kernel(const pfx_sort_plan *sort, pfx_grid *grid);
pfx_step pfx_sort_orders_kernel(const pfx_sort_plan *sort);
pfx_step pfx_sort_pass_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile, bool whole_key);
pfx_step pfx_sort_settle_kernel(const pfx_sort_plan *sort, pfx_grid *grid);

/* Whether sorting all of a key leaves no ties that anyone could tell apart. */
bool pfx_sort_keys_can_be_tags(const pfx_sort_plan *sort);

#endif
