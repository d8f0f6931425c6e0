#include "blocks/tile/tile.h"

enum {
    MIN_THREADS = 16,
    MIN_WINDOW = 8,
    MAX_TURNS = 8,
    MAX_VALUE_WORDS = 128, /* Of T in one strip, which bounds the unrolled code. */
    MIN_STAGE_WORDS = 4,   /* For each thread, in a stage that they take in turns. */
    PADDING_BYTES = 12,    /* What a spare quad adds to a row that has a spare word. */
    SPARE_BYTES = 64,      /* Of workgroup memory, for single words. */
};

static uint32_t workgroup_bytes(const pfx_tile *tile, const pfx_tile_needs *needs) {
    return 4 * tile->window * (tile->row_words | 1) + tile->threads * needs->other_bytes +
           pfx_collectives_bytes(tile->threads, needs->value_bytes) + SPARE_BYTES;
}

/* Takes the widest window that keeps to the tuned share of workgroup memory. */
static pfx_tile make_tile(const pfx_planner *planner, uint32_t threads, uint32_t items,
                          const pfx_tile_needs *needs) {
    pfx_tile tile = {.threads = threads,
                     .items = items,
                     .elements = threads * items,
                     .row_words = items * needs->widest_bytes / 4,
                     .window = threads,
                     .has_whole_quads = items * needs->narrowest_bytes % 16 == 0};
    uint32_t share =
        pfx_min(planner->tuning->tile_bytes, planner->target->granted.limits.workgroup_bytes);
    uint32_t narrowest = pfx_max(pfx_max(threads / MAX_TURNS, MIN_WINDOW),
                                 pfx_divide_up(threads * MIN_STAGE_WORDS, tile.row_words));
    while (tile.window / 2 >= narrowest && workgroup_bytes(&tile, needs) > share)
        tile.window /= 2;

    /* Padding must not cost a tile its place among the smallest. */
    uint32_t small = pfx_min(planner->tuning->tile_small_bytes, share);
    uint32_t bytes = workgroup_bytes(&tile, needs);
    tile.is_padded = bytes + PADDING_BYTES * tile.window <= (bytes <= small ? small : share);
    return tile;
}

pfx_status pfx_no_tile_fits(const pfx_target *target) {
    return pfx_fail(PFX_ERROR_LIMIT,
                    "these elements do not fit the device's %u bytes of workgroup memory; make "
                    "them smaller",
                    target->granted.limits.workgroup_bytes);
}

pfx_status pfx_choose_tile(const pfx_planner *planner, pfx_tile_needs needs, pfx_tile *tile) {
    const pfx_target *target = planner->target;
    /* A strip is a whole number of words. */
    uint32_t step = pfx_divide_up(4, needs.narrowest_bytes);
    uint32_t stretch = needs.long_strips ? planner->tuning->tile_stretch : 1;
    uint32_t wished = pfx_min(4 * stretch * planner->tuning->tile_words / needs.widest_bytes,
                              4 * MAX_VALUE_WORDS / needs.value_bytes);
    wished = pfx_max(
        pfx_round_down(needs.max_items ? pfx_min(wished, needs.max_items) : wished, step), step);
    uint32_t threads = pfx_min(pfx_max(planner->tuning->tile_threads / stretch, MIN_THREADS),
                               target->granted.limits.workgroup_threads);

    /* Long strips are worth more than many threads, as long as the look-back has the 64 that it
     * needs. */
    for (threads = 1U << pfx_log2(threads); threads >= MIN_THREADS; threads /= 2) {
        uint32_t fewest = threads > 64 ? pfx_max(wished * 3 / 4, step) : step;
        for (uint32_t items = wished; items >= fewest; items -= step) {
            *tile = make_tile(planner, threads, items, &needs);
            if (workgroup_bytes(tile, &needs) <= target->granted.limits.workgroup_bytes)
                return PFX_SUCCESS;
        }
    }
    return pfx_no_tile_fits(target);
}

void pfx_add_tile(pfx_builder *kernel, const pfx_tile *tile, pfx_stage_use use) {
    bool can_shuffle = tile->row_words == 1U << pfx_log2(tile->row_words);
    pfx_define(kernel, "ITEMS", tile->items);
    pfx_define(kernel, "ROW_WORDS", tile->row_words);
    pfx_define_flag(kernel, "IS_REVERSED", tile->is_reversed);
    pfx_define(kernel, "WINDOW", tile->window);
    pfx_define_flag(kernel, "STAGE_SUITS_QUADS",
                    use == PFX_STAGE_MOVES_ARRAYS && tile->has_whole_quads && can_shuffle);
    pfx_define_flag(kernel, "STAGE_IS_PADDED", tile->is_padded);
    pfx_define_flag(kernel, "ROWS_SUIT_QUADS",
                    use == PFX_STAGE_PACKS && tile->is_padded && tile->row_words % 8 == 0);
    pfx_define_flag(kernel, "STAGE_IS_FLAT",
                    use == PFX_STAGE_IS_BORROWED ||
                        kernel->planner->target->dialect == PFX_DIALECT_GLSL);
    pfx_add_collectives(kernel);
}
