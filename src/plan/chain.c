#include "plan/chain.h"

#include "base/vendors.h"

enum { HEADER_WORDS = 32, HEADER_BYTES = 4 * HEADER_WORDS };

/* The values of the arg "phase". See kernels/chain/claim.wgsl. */
enum { ONE_PASS, TOTALS_ONLY, AFTER_TOTALS };

/* A workgroup has a thread for each child on each level. */
static uint32_t most_levels(const pfx_tile *tile, uint32_t radix_bits) {
    return pfx_min(tile->threads >> radix_bits, 31 / radix_bits);
}

/* It follows the largest capacity and not this one, so that a new one compiles nothing. */
static pfx_chain choose_tree(const pfx_planner *planner, const pfx_tile *tile, uint64_t leaves) {
    uint32_t index_bits = pfx_log2(leaves) + 1;
    uint32_t bits = pfx_min(pfx_max(pfx_tuned(planner->target, "chain.radix_bits"), 1), 8);
    while (bits > 2 && bits * most_levels(tile, bits) < index_bits)
        bits--;
    return (pfx_chain){.radix_bits = bits,
                       .levels = pfx_min(most_levels(tile, bits), pfx_divide_up(index_bits, bits))};
}

/* A tree has fewer than `radix` nodes for each `radix - 1` leaves. */
static pfx_growth growth_of(const pfx_chain *chain, const pfx_tile *tile, uint32_t stride) {
    uint32_t radix = 1U << chain->radix_bits;
    return (pfx_growth){.fixed_bytes = HEADER_BYTES,
                        .unit_bytes = pfx_round_up(4ULL * radix * stride, 16),
                        .unit_elements = (radix - 1) * tile->elements,
                        .from_segments = tile->segments};
}

/* Reserves the chain that the job keeps. Gives the least count that is too long for it, or 0 if
 * there is none. */
static uint32_t reserve_kept(pfx_planner *planner, const pfx_tile *tile, pfx_chain *chain) {
    pfx_growth growth = growth_of(chain, tile, chain->kept_stride);
    uint64_t units = pfx_min(pfx_tuned(planner->target, "chain.kept_bytes") / growth.unit_bytes,
                             pfx_divide_up(pfx_capacity(planner), growth.unit_elements));
    /* Where segments add tiles, the count does not tell how long the chain is. */
    if (tile->segments || units == 0)
        return 0;
    chain->kept_slots = units << chain->radix_bits;
    chain->kept =
        pfx_reserve_kept(planner, HEADER_BYTES + units * growth.unit_bytes, tile->elements + 1);
    return units * growth.unit_elements + 1;
}

/* Segments may add up to `added` leaves, but get no more than half of all. */
static void reserve_scratch(pfx_planner *planner, const pfx_tile *tile, uint64_t added,
                            pfx_chain *chain) {
    pfx_growth growth = growth_of(chain, tile, chain->scratch_stride);
    uint32_t unit_leaves = growth.unit_elements / tile->elements;
    uint64_t units = (pfx_max_region_bytes(planner) - HEADER_BYTES) / growth.unit_bytes - 2;
    uint64_t leaves = pfx_min(1ULL << (chain->radix_bits * chain->levels), units * unit_leaves);
    added = pfx_min(added, leaves / 2);
    pfx_limit_capacity(planner, (leaves - added) * tile->elements);
    if (tile->segments) {
        chain->most_segments = (added + 1) * tile->segments - 1;
        added = pfx_min(added, planner->recipe->segment_capacity / tile->segments);
        growth.fixed_bytes += pfx_divide_up(added, unit_leaves) * growth.unit_bytes;
    }
    chain->scratch =
        pfx_reserve_cleared(planner, growth, pfx_max(chain->long_count, tile->elements + 1));
}

pfx_chain pfx_plan_chain(pfx_planner *planner, const pfx_tile *tile, uint32_t value_bytes) {
    const pfx_target *target = planner->target;
    uint64_t added = tile->segments ? pfx_max_view_bytes(planner) / 4 / tile->segments : 0;
    pfx_chain chain =
        choose_tree(planner, tile, planner->recipe->largest_capacity / tile->elements + added);
    uint64_t words = value_bytes / 4 + pfx_divide_up(value_bytes / 4, 31);
    chain.scratch_stride = pfx_round_up(words, pfx_max(pfx_tuned(target, "chain.slot_words"), 1));
    chain.kept_stride = pfx_round_up(2 * words, pfx_max(pfx_tuned(target, "chain.kept_words"), 1));
    chain.long_count = reserve_kept(planner, tile, &chain);
    reserve_scratch(planner, tile, added, &chain);
    return chain;
}

/* Smaller tiles need at least as many slots, so the larger ones keep their room. */
uint32_t pfx_share_chain(pfx_planner *planner, pfx_chain *chain, const pfx_tile *smaller) {
    bool has_threads = chain->levels <= most_levels(smaller, chain->radix_bits);
    uint64_t leaves = 1ULL << (chain->radix_bits * chain->levels);
    return has_threads ? pfx_min(reserve_kept(planner, smaller, chain), leaves * smaller->elements)
                       : 0;
}

void pfx_add_chain(pfx_builder *kernel, const pfx_chain *chain) {
    const pfx_target *target = kernel->planner->target;
    pfx_define(kernel, "RADIX_BITS", chain->radix_bits);
    pfx_define(kernel, "LEVELS", chain->levels);
    pfx_define(kernel, "CHAIN_HEADER", HEADER_WORDS);
    pfx_define(kernel, "SLOT_STRIDE", chain->scratch_stride);
    pfx_define(kernel, "KEPT_STRIDE", chain->kept_stride);
    pfx_define(kernel, "POLLS", pfx_max(pfx_tuned(target, "chain.polls"), 1));
    pfx_define_flag(kernel, "STARTS_IN_ORDER", target->vendor == PFX_VENDOR_NVIDIA);
    pfx_define(kernel, "WITHHOLD", pfx_tuned(target, "chain.withhold"));
    pfx_add_view(kernel, "chain", PFX_VIEW_ATOMICS, PFX_WRITE, chain->scratch);
    pfx_add_arg(kernel, "phase");
    pfx_add_arg(kernel, "kept_slots");
    pfx_add_part(kernel, "collectives/agree");
    pfx_add_part(kernel, "chain/slots");
    pfx_add_part(kernel, "chain/claim");
    pfx_add_part(kernel, "chain/look_back");
    pfx_add_part(kernel, chain->is_nested ? "chain/nested" : "chain/flat");
}

static void add_phase(const pfx_chain *chain, pfx_step step, uint32_t phase) {
    pfx_set_arg(&step, "phase", phase);
    if (phase == TOTALS_ONLY) { /* A single tile has no use for them. */
        step.grid.from_count = pfx_max(step.grid.from_count, step.grid.per_group + 1);
        step.grid.from_segments = step.grid.segments_per_group;
    }
    pfx_step kept = step;
    pfx_attach(&kept, "chain", chain->kept);
    pfx_set_arg(&kept, "kept_slots", chain->kept_slots);
    if (step.grid.stop_count) {
        pfx_append_step(kept);
        return;
    }
    kept.grid.stop_count = chain->long_count;
    if (kept.grid.from_count < chain->long_count)
        pfx_append_step(kept);
    step.grid.from_count = pfx_max(step.grid.from_count, chain->long_count);
    pfx_append_step(step);
}

void pfx_add_chain_steps(const pfx_chain *chain, pfx_step step, pfx_condition condition) {
    step.condition = condition;
    if (condition == PFX_IF_IN_PLACE)
        add_phase(chain, step, TOTALS_ONLY);
    add_phase(chain, step, condition == PFX_IF_IN_PLACE ? AFTER_TOTALS : ONE_PASS);
}
