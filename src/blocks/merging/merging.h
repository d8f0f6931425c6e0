/* Plans merging::tiles, which the merge and the passes of the merge sort share. */
#ifndef PFX_BLOCKS_MERGING_MERGING_H
#define PFX_BLOCKS_MERGING_MERGING_H

#include "blocks/order/order.h"

typedef struct pfx_merging {
    pfx_order order;
    uint32_t value_bytes; /* 0 for no values. */
    bool by_segments;     /* See merging::runs. */

    /* Set by pfx_choose_merge_tile. */
    uint32_t threads, items;
    uint32_t unit_words; /* See merging::units. */
    uint32_t slot_words; /* That a key takes in workgroup memory. */
} pfx_merging;

/* The tile would also fit the device with `spare_words` more in each slot. */
void pfx_choose_merge_tile(const pfx_planner *planner, uint32_t spare_words, pfx_merging *merging);

/* The view through which keys are read and written. */
pfx_view_kind pfx_merge_key_view(const pfx_merging *merging, pfx_access access);

/* For merging::stage, merging::units and merging::drain. */
void pfx_add_merge_stage(pfx_builder *kernel, const pfx_merging *merging);

/* Begins a kernel that imports merging::tiles. The caller adds the inputs, and the views `output`
 * and `values_out`, and defines INDICES and HAS_ONE_INPUT. */
void pfx_begin_merge_kernel(pfx_builder *kernel, pfx_planner *planner, const char *file,
                            const pfx_merging *merging);

/* Sets the step's number of workgroups, and gives it. The results are as many as the planner's
 * first `extents` together, which this limits to what a grid can serve. */
uint32_t pfx_share_merge_tiles(pfx_planner *planner, pfx_step *step, const pfx_merging *merging,
                               uint32_t extents);

#endif
