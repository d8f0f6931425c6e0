/* Plans look_back::look_back: how a workgroup learns what came before its tile. */
#ifndef PFX_BLOCKS_LOOK_BACK_LOOK_BACK_H
#define PFX_BLOCKS_LOOK_BACK_LOOK_BACK_H

#include "blocks/tile/tile.h"

/* The tree over the tiles, which has a slot for each node. */
typedef struct pfx_look_back {
    uint32_t radix_bits, levels;
    bool is_nested;         /* Set by a scan of floats. See look_back::nested. */
    uint64_t most_segments; /* That there are leaves for, if they add tiles. */

    /* From `long_count` elements on, or from `long_second` segments that add tiles, the slots lie
     * in scratch. Below that they are persistent. */
    uint32_t long_count, long_second;
    pfx_place scratch, persistent;
    uint32_t scratch_stride, persistent_stride; /* In words, from slot to slot. */
    uint32_t persistent_slots;                  /* In each of their two banks. */
} pfx_look_back;

/* Reserves the slots, and adds the step that clears those in scratch. */
pfx_look_back pfx_plan_look_back(pfx_planner *planner, const pfx_tile *tile, uint32_t value_bytes);

/* The same with persistent slots only, for a kernel that leaves long arrays to another. */
pfx_look_back pfx_plan_short_look_back(pfx_planner *planner, const pfx_tile *tile,
                                       uint32_t value_bytes);

/* Lets a kernel with a smaller tile use the persistent slots too, below the count that this gives.
 */
uint32_t pfx_share_look_back(pfx_planner *planner, pfx_look_back *tree, const pfx_tile *smaller);

void pfx_add_look_back(pfx_builder *kernel, const pfx_look_back *tree, bool in_place);

/* The view that a kernel in place needs of its array, where it would otherwise have this one. */
pfx_view_kind pfx_overwritten_view(const pfx_planner *planner, pfx_view_kind kind);

/* Adds a step of such a kernel in every form that it needs: for either kind of slots, and in two
 * phases if its condition is PFX_IF_IN_PLACE and there are no fences. A grid with a stop_count
 * takes only persistent ones. */
void pfx_add_look_back_steps(pfx_planner *planner, const pfx_look_back *tree, pfx_step step,
                             pfx_grid grid);

#endif
