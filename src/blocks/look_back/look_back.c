#include "blocks/look_back/look_back.h"

#include "core/base/vendors.h"

enum { HEADER_WORDS = 32, HEADER_BYTES = 4 * HEADER_WORDS };

/* The values of the arg "phase". See look_back::claim. */
enum { ONE_PASS, TOTALS_ONLY, AFTER_TOTALS };

/* A workgroup has a thread for each child on each level. */
static uint32_t most_levels(const pfx_tile *tile, uint32_t radix_bits) {
    return pfx_min(tile->threads >> radix_bits, 31 / radix_bits);
}

/* It follows the largest capacity and not this one, so that a new one compiles nothing. */
static pfx_look_back choose_tree(const pfx_planner *planner, const pfx_tile *tile,
                                 uint64_t leaves) {
    uint32_t index_bits = pfx_log2(leaves) + 1;
    uint32_t bits = pfx_min(pfx_max(planner->tuning->look_back_radix_bits, 1), 8);
    while (bits > 2 && bits * most_levels(tile, bits) < index_bits)
        bits--;
    return (pfx_look_back){.radix_bits = bits,
                           .levels =
                               pfx_min(most_levels(tile, bits), pfx_divide_up(index_bits, bits))};
}

/* A tree has fewer than `radix` nodes for each `radix - 1` leaves. */
static pfx_growth growth_of(const pfx_look_back *tree, const pfx_tile *tile, uint32_t stride) {
    uint32_t radix = 1U << tree->radix_bits;
    return (pfx_growth){.fixed_bytes = HEADER_BYTES,
                        .unit_bytes = pfx_round_up(4ULL * radix * stride, 16),
                        .unit_elements = (radix - 1) * tile->elements,
                        .from_second = tree->long_second};
}

/* Gives the least count that is too long for persistent slots, or 0 if there are none. Segments
 * that add tiles may take a quarter of them. */
static uint32_t reserve_persistent(pfx_planner *planner, const pfx_tile *tile,
                                   pfx_look_back *tree) {
    pfx_growth growth = growth_of(tree, tile, tree->persistent_stride);
    uint32_t unit_leaves = growth.unit_elements / tile->elements;
    uint64_t most = pfx_min(planner->tuning->look_back_persistent_bytes / growth.unit_bytes,
                            (1ULL << (tree->radix_bits * tree->levels)) / unit_leaves);
    uint64_t added = 0;
    if (tile->segments) {
        uint64_t leaves = pfx_extent_capacity(planner, 1) / tile->segments;
        added = pfx_min(most / 4, pfx_divide_up(leaves, unit_leaves));
        tree->long_second = (added * unit_leaves + 1) * tile->segments;
    }
    uint64_t units = pfx_min(
        most - added, pfx_divide_up(pfx_max(pfx_capacity(planner), 1), growth.unit_elements));
    if (units == 0)
        return 0;
    tree->persistent_slots = (units + added) << tree->radix_bits;
    pfx_reserve_persistent(planner, HEADER_BYTES + (units + added) * growth.unit_bytes,
                           added ? 0 : tile->elements + 1, &tree->persistent);
    return units * growth.unit_elements + 1;
}

/* Segments may add up to `added` leaves, but get no more than half of all. */
static void reserve_scratch(pfx_planner *planner, const pfx_tile *tile, uint64_t added,
                            pfx_look_back *tree) {
    pfx_growth growth = growth_of(tree, tile, tree->scratch_stride);
    uint32_t unit_leaves = growth.unit_elements / tile->elements;
    uint64_t units = (pfx_max_region_bytes(planner) - HEADER_BYTES) / growth.unit_bytes - 2;
    uint64_t leaves = pfx_min(1ULL << (tree->radix_bits * tree->levels), units * unit_leaves);
    added = pfx_min(added, leaves / 2);
    pfx_limit_capacity(planner, (leaves - added) * tile->elements);
    if (tile->segments) {
        tree->most_segments = (added + 1) * tile->segments - 1;
        added = pfx_min(added, pfx_extent_capacity(planner, 1) / tile->segments);
        growth.fixed_bytes += pfx_divide_up(added, unit_leaves) * growth.unit_bytes;
    }
    tree->scratch =
        pfx_reserve_cleared(planner, growth, pfx_max(tree->long_count, tile->elements + 1));
}

static pfx_look_back begin_tree(pfx_planner *planner, const pfx_tile *tile, uint32_t value_bytes,
                                uint64_t leaves) {
    pfx_look_back tree = choose_tree(planner, tile, leaves);
    uint64_t words = value_bytes / 4 + pfx_divide_up(value_bytes / 4, 31);
    tree.scratch_stride = pfx_round_up(words, pfx_max(planner->tuning->look_back_slot_words, 1));
    tree.persistent_stride =
        pfx_round_up(2 * words, pfx_max(planner->tuning->look_back_persistent_words, 1));
    tree.long_count = reserve_persistent(planner, tile, &tree);
    return tree;
}

pfx_look_back pfx_plan_look_back(pfx_planner *planner, const pfx_tile *tile, uint32_t value_bytes) {
    uint64_t added = tile->segments ? UINT32_MAX / 4 / tile->segments : 0;
    pfx_look_back tree = begin_tree(planner, tile, value_bytes,
                                    pfx_capacity_on_any_device(planner) / tile->elements + added);
    reserve_scratch(planner, tile, added, &tree);
    return tree;
}

pfx_look_back pfx_plan_short_look_back(pfx_planner *planner, const pfx_tile *tile,
                                       uint32_t value_bytes) {
    uint64_t leaves = planner->tuning->look_back_persistent_bytes / (2 * value_bytes);
    pfx_look_back tree = begin_tree(planner, tile, value_bytes, pfx_max(leaves, 1));
    tree.scratch = pfx_reserve_scratch(planner, 0);
    return tree;
}

/* Smaller tiles need at least as many slots, so the larger ones keep their room. */
uint32_t pfx_share_look_back(pfx_planner *planner, pfx_look_back *tree, const pfx_tile *smaller) {
    bool has_threads = tree->levels <= most_levels(smaller, tree->radix_bits);
    return has_threads ? reserve_persistent(planner, smaller, tree) : 0;
}

pfx_view_kind pfx_overwritten_view(const pfx_planner *planner, pfx_view_kind kind) {
    return pfx_has_fences(planner) ? PFX_VIEW_PACKED : kind;
}

void pfx_add_look_back(pfx_builder *kernel, const pfx_look_back *tree, bool in_place) {
    const pfx_planner *planner = kernel->planner;
    pfx_define(kernel, "RADIX_BITS", tree->radix_bits);
    pfx_define(kernel, "LEVELS", tree->levels);
    pfx_define(kernel, "HEADER_WORDS", HEADER_WORDS);
    pfx_define(kernel, "SLOT_STRIDE", tree->scratch_stride);
    pfx_define(kernel, "PERSISTENT_STRIDE", tree->persistent_stride);
    pfx_define(kernel, "POLLS", pfx_max(planner->tuning->look_back_polls, 1));
    pfx_define(kernel, "WITHHOLD", planner->tuning->look_back_withhold);
    pfx_define_flag(kernel, "STARTS_IN_ORDER", planner->target->vendor == PFX_VENDOR_NVIDIA);
    pfx_define_flag(kernel, "IS_FENCED", in_place && pfx_has_fences(planner));
    pfx_define_flag(kernel, "IS_NESTED", tree->is_nested);
    pfx_add_view(kernel, "slots", PFX_VIEW_ATOMICS, PFX_WRITE, tree->scratch);
}

static void add_phase(pfx_planner *planner, const pfx_look_back *tree, pfx_step *step,
                      pfx_grid grid, uint32_t phase) {
    pfx_set_arg(step, "phase", phase);
    if (phase == TOTALS_ONLY) { /* A single tile has no use for them. */
        grid.from_count = pfx_max(grid.from_count, grid.per_group + 1);
        grid.from_second = grid.second_per_group;
    }
    pfx_grid short_grid = grid;
    if (!grid.stop_count)
        short_grid.stop_count = tree->long_count;
    step->most_second = pfx_max(tree->long_second, 1) - 1;
    pfx_attach(step, "slots", tree->persistent);
    pfx_set_arg(step, "persistent_slots", tree->persistent_slots);
    if (short_grid.from_count < short_grid.stop_count)
        pfx_add_step(planner, step, short_grid);

    step->most_second = 0;
    grid.from_second = tree->long_second;
    pfx_attach(step, "slots", tree->scratch);
    pfx_set_arg(step, "persistent_slots", 0);
    grid.from_count = pfx_max(grid.from_count, tree->long_count);
    if (!grid.stop_count)
        pfx_add_step(planner, step, grid);
}

void pfx_add_look_back_steps(pfx_planner *planner, const pfx_look_back *tree, pfx_step step,
                             pfx_grid grid) {
    bool has_two = step.condition == PFX_IF_IN_PLACE && !pfx_has_fences(planner);
    if (has_two)
        add_phase(planner, tree, &step, grid, TOTALS_ONLY);
    add_phase(planner, tree, &step, grid, has_two ? AFTER_TOTALS : ONE_PASS);
}
