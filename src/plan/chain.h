/* Plans the parts in kernels/chain: how a workgroup learns what came before its tile. */
#ifndef PFX_PLAN_CHAIN_H
#define PFX_PLAN_CHAIN_H

#include "plan/tile.h"

typedef struct pfx_chain {
    uint32_t radix_bits, levels;
    bool is_nested;         /* Set by a scan of floats. See kernels/chain/nested.wgsl. */
    uint64_t most_segments; /* That there are leaves for, if they add tiles. */

    /* A long chain lies in scratch, from `long_count` elements on. The job keeps a short one. */
    uint32_t long_count;
    pfx_place scratch, kept;
    uint32_t scratch_stride, kept_stride; /* In words, from slot to slot. */
    uint32_t kept_slots;                  /* In each of its two banks. */
} pfx_chain;

/* Reserves the slots, and adds the step that clears those in scratch. */
pfx_chain pfx_plan_chain(pfx_planner *planner, const pfx_tile *tile, uint32_t value_bytes);

/* Lets a kernel with a smaller tile use the short chain too, below the count that this gives. */
uint32_t pfx_share_chain(pfx_planner *planner, pfx_chain *chain, const pfx_tile *smaller);

/* claim_tile and look_back. Takes one binding. */
void pfx_add_chain(pfx_builder *kernel, const pfx_chain *chain);

/* Adds a step of such a kernel in every form that it needs: for a short chain and a long one, and
 * in two phases if it is in place. A step that has a stop_count takes only the short chain. */
void pfx_add_chain_steps(const pfx_chain *chain, pfx_step step, pfx_condition condition);

#endif
