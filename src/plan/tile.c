#include "plan/tile.h"

#include "base/vendors.h"

enum {
    MIN_THREADS = 16,
    MIN_WINDOW = 8,
    MAX_TURNS = 8,
    MAX_VALUE_WORDS = 128, /* Of T in one run, which bounds the unrolled code. */
    SPARE_BYTES = 64,      /* Of workgroup memory, for single words. */
    CHAIN_HEADER_WORDS = 32,
};

static uint32_t workgroup_bytes(const pfx_tile *tile, const pfx_tile_needs *needs) {
    return 4 * tile->window * (tile->row_words | 1) + tile->threads * needs->other_bytes +
           pfx_collectives_bytes(tile->threads, needs->value_bytes) + SPARE_BYTES;
}

/* Takes the widest window that keeps to the tuned share of workgroup memory. */
static pfx_tile make_tile(const pfx_target *target, uint32_t threads, uint32_t items,
                          const pfx_tile_needs *needs) {
    pfx_tile tile = {threads, items, threads * items, items * needs->widest_bytes / 4,
                     .window = threads};
    uint32_t share =
        pfx_min(pfx_tuned(target, "tile.bytes"), target->granted.limits.workgroup_bytes);
    uint32_t narrowest = pfx_max(threads / MAX_TURNS, MIN_WINDOW);
    while (tile.window > narrowest && workgroup_bytes(&tile, needs) > share)
        tile.window /= 2;
    return tile;
}

pfx_status pfx_choose_tile(const pfx_planner *planner, pfx_tile_needs needs, pfx_tile *tile) {
    const pfx_target *target = planner->target;
    /* A run is a whole number of words. */
    uint32_t step = pfx_divide_up(4, needs.narrowest_bytes);
    uint32_t stretch = needs.long_runs ? pfx_tuned(target, "tile.stretch") : 1;
    uint32_t wished = pfx_min(4 * stretch * pfx_tuned(target, "tile.words") / needs.widest_bytes,
                              4 * MAX_VALUE_WORDS / needs.value_bytes);
    wished = pfx_max(
        pfx_round_down(needs.max_items ? pfx_min(wished, needs.max_items) : wished, step), step);
    uint32_t threads = pfx_min(pfx_max(pfx_tuned(target, "tile.threads") / stretch, MIN_THREADS),
                               target->granted.limits.workgroup_threads);

    /* Long runs are worth more than many threads, as long as the chain has the 64 that it needs. */
    for (threads = 1U << pfx_log2(threads); threads >= MIN_THREADS; threads /= 2) {
        uint32_t fewest = threads > 64 ? pfx_max(wished * 3 / 4, step) : step;
        for (uint32_t items = wished; items >= fewest; items -= step) {
            *tile = make_tile(target, threads, items, &needs);
            if (workgroup_bytes(tile, &needs) <= target->granted.limits.workgroup_bytes)
                return PFX_SUCCESS;
        }
    }
    return pfx_fail(PFX_ERROR_LIMIT,
                    "these elements do not fit the device's %u bytes of workgroup memory; make "
                    "them smaller",
                    target->granted.limits.workgroup_bytes);
}

pfx_tile pfx_stage_for(pfx_tile tile, pfx_view_kind kind, uint32_t narrowest_bytes) {
    tile.in_quads = kind == PFX_VIEW_WIDE && tile.items * narrowest_bytes % 16 == 0 &&
                    tile.row_words == 1U << pfx_log2(tile.row_words);
    return tile;
}

pfx_builder *pfx_begin_tile_kernel(pfx_planner *planner, const char *label, const pfx_tile *tile) {
    pfx_builder *kernel = pfx_begin_kernel(planner, label, tile->threads);
    pfx_define(kernel, "ITEMS", tile->items);
    pfx_define(kernel, "ROW_WORDS", tile->row_words);
    pfx_define(kernel, "WINDOW", tile->window ? tile->window : tile->threads);
    pfx_add_part(kernel, "tile/stage");
    pfx_add_part(kernel, tile->in_quads ? "tile/stage_quads" : "tile/stage_words");
    if (!tile->in_quads)
        pfx_add_part(kernel, tile->borrowed || planner->target->dialect == PFX_DIALECT_GLSL
                                 ? "tile/stage_flat"
                                 : "tile/stage_rows");
    if (tile->segments == 0)
        pfx_add_part(kernel, "tile/count");
    pfx_add_collectives(kernel);
    return kernel;
}

pfx_view_kind pfx_array_view(const pfx_planner *planner, uint32_t bindings) {
    const pfx_port *ports = planner->recipe->ports;
    bindings += ports[PFX_ROLE_EXTRA_0].kind != PFX_PORT_UNUSED;
    bindings += ports[PFX_ROLE_EXTRA_1].kind != PFX_PORT_UNUSED;
    bool wide = !planner->program->usage.any_offset && bindings <= PFX_MAX_STORAGE_BINDINGS;
    return wide ? PFX_VIEW_WIDE : PFX_VIEW_WORDS;
}

static void define_bits(pfx_builder *kernel, const char *name, uint32_t element_bytes) {
    pfx_define(kernel, pfx_format(kernel->planner->arena, "%s_BITS", name), 8 * element_bytes);
}

void pfx_add_tile_reader(pfx_builder *kernel, const char *name, const char *array,
                         pfx_view_kind kind, uint32_t element_bytes) {
    define_bits(kernel, name, element_bytes);
    pfx_add_part_for(kernel, kind == PFX_VIEW_WIDE ? "tile/fetch_wide" : "tile/fetch", name, array);
    pfx_add_part_for(kernel, "tile/read", name, array);
}

void pfx_add_tile_writer(pfx_builder *kernel, const char *name, const char *array,
                         pfx_view_kind kind, uint32_t element_bytes) {
    define_bits(kernel, name, element_bytes);
    pfx_add_part_for(kernel, "tile/write", name, array);
    pfx_add_part_for(kernel, kind == PFX_VIEW_WIDE ? "tile/store_wide" : "tile/store", name, array);
}

/* A workgroup has a thread for each child on each level. */
static uint32_t chain_levels(uint32_t threads, uint32_t radix_bits) {
    return pfx_min(threads >> radix_bits, 31 / radix_bits);
}

pfx_chain pfx_plan_chain(pfx_planner *planner, const pfx_tile *tile, uint32_t value_bytes) {
    const pfx_target *target = planner->target;
    /* The radix follows the largest capacity and not this one, so that a new one compiles nothing.
     */
    uint64_t most_added = tile->segments ? pfx_max_view_bytes(planner) / 4 / tile->segments : 0;
    uint32_t index_bits =
        pfx_log2(planner->recipe->largest_capacity / tile->elements + most_added) + 1;
    uint32_t bits = pfx_min(pfx_max(pfx_tuned(target, "chain.radix_bits"), 1), 8);
    while (bits > 2 && bits * chain_levels(tile->threads, bits) < index_bits)
        bits--;
    uint32_t words = value_bytes / 4 + pfx_divide_up(value_bytes / 4, 31);
    pfx_chain chain = {
        .radix_bits = bits,
        .levels = pfx_min(chain_levels(tile->threads, bits), pfx_divide_up(index_bits, bits)),
        .slot_stride = pfx_round_up(words, pfx_max(pfx_tuned(target, "chain.slot_words"), 1)),
    };
    /* A tree has fewer than `radix` nodes for each `radix - 1` leaves. */
    uint32_t radix = 1U << bits;
    pfx_growth growth = {.fixed_bytes = 4 * CHAIN_HEADER_WORDS,
                         .unit_bytes = pfx_round_up(4ULL * radix * chain.slot_stride, 16),
                         .unit_elements = (radix - 1) * tile->elements,
                         .from_segments = tile->segments};

    uint64_t units = (pfx_max_region_bytes(planner) - growth.fixed_bytes) / growth.unit_bytes - 2;
    uint64_t leaves = pfx_min(1ULL << (bits * chain.levels), units * (radix - 1));
    most_added = pfx_min(most_added, leaves / 2);
    chain.most_segments = (most_added + 1) * tile->segments - (tile->segments > 0);
    pfx_limit_capacity(planner, (leaves - most_added) * tile->elements);
    uint64_t added =
        pfx_min(planner->recipe->segment_capacity / pfx_max(tile->segments, 1), most_added);
    growth.fixed_bytes += pfx_divide_up(added, radix - 1) * growth.unit_bytes;
    chain.slots = pfx_reserve_cleared(planner, growth, tile->elements + 1);
    return chain;
}

void pfx_add_chain(pfx_builder *kernel, const pfx_chain *chain) {
    const pfx_target *target = kernel->planner->target;
    pfx_define(kernel, "RADIX_BITS", chain->radix_bits);
    pfx_define(kernel, "LEVELS", chain->levels);
    pfx_define(kernel, "CHAIN_HEADER", CHAIN_HEADER_WORDS);
    pfx_define(kernel, "SLOT_STRIDE", chain->slot_stride);
    pfx_define(kernel, "POLLS", pfx_max(pfx_tuned(target, "chain.polls"), 1));
    pfx_define_flag(kernel, "STARTS_IN_ORDER", target->vendor == PFX_VENDOR_NVIDIA);
    pfx_define(kernel, "WITHHOLD", pfx_tuned(target, "chain.withhold"));
    pfx_add_view(kernel, "chain", PFX_VIEW_ATOMICS, PFX_WRITE, chain->slots);
    pfx_add_arg(kernel, "phase");
    pfx_add_part(kernel, "collectives/agree");
    pfx_add_part(kernel, "chain/slots");
    pfx_add_part(kernel, "chain/look_back");
}
