#include "blocks/workgroup_sort/workgroup_sort.h"

#include "blocks/collectives/collectives.h"

enum {
    SPARE_BYTES = 64,      /* Of workgroup memory, for single words. */
    MAX_TILE = 1 << 14,    /* A tag holds a position in 14 bits. */
    MAX_THREAD_WORDS = 32, /* A set of a thread's items is one word. */
    FULL_ROW = 32,
    NARROWEST_ROW = 8,
};

/* How many threads are sure to run in step. */
static uint32_t least_lanes(const pfx_planner *planner) {
    const pfx_capabilities *granted = &planner->target->granted;
    return granted->features & PFX_FEATURE_SUBGROUPS ? pfx_max(granted->subgroup_min, 4) : 1;
}

/* Even, so that all threads pair the same tags, but no multiple of four, which would crowd banks.
 */
static uint32_t strip_items(pfx_sort_tile tile) {
    return ((tile.items + 1) | 3) - 1;
}

static uint32_t stage_words(pfx_sort_tile tile) {
    uint32_t words = pfx_max(tile.items * tile.item_words, (1U << tile.digit_bits) / tile.row);
    uint32_t for_cells =
        pfx_max(tile.threads * (tile.items | 1), tile.keys + strip_items(tile) + tile.reach);
    return pfx_max(tile.threads * words, tile.reach ? for_cells : 0);
}

static bool fits(const pfx_planner *planner, pfx_sort_tile tile, uint32_t other_bytes) {
    uint32_t bytes =
        4 * stage_words(tile) + other_bytes + SPARE_BYTES + pfx_collectives_bytes(tile.threads, 4);
    return bytes <= planner->target->granted.limits.workgroup_bytes && tile.keys <= MAX_TILE;
}

/* A device that holds fewer threads than we would like gets more keys for each. */
static pfx_sort_tile fit_tile(const pfx_planner *planner, pfx_sort_needs needs, uint32_t row) {
    uint32_t threads = pfx_max(needs.threads, 32);
    uint32_t words = pfx_min(pfx_max(needs.words, 2), MAX_THREAD_WORDS);
    uint32_t tile_words = threads * words;
    threads = pfx_min(threads, planner->target->granted.limits.workgroup_threads);
    pfx_sort_tile tile = {
        .threads = threads > 256 ? pfx_round_down(threads, 128) : 1U << pfx_log2(threads),
        .row = row,
        .item_words = needs.item_words,
    };
    for (;; tile.threads = 1U << pfx_log2(tile.threads - 1)) {
        uint32_t most = pfx_min(tile_words / tile.threads, MAX_THREAD_WORDS);
        uint32_t fewest = tile.threads > 32 ? pfx_max(words * 3 / 4, 2) : 2;
        /* Threads share the digits out evenly, unless there are more threads than digits. */
        tile.digit_bits = tile.threads == 384 ? 8 : needs.digit_bits;
        for (uint32_t each = most; each >= fewest; each--) {
            tile.items = each / tile.item_words;
            tile.keys = tile.threads * tile.items;
            if (needs.sorts_keys)
                tile.reach = pfx_min(pfx_max(planner->tuning->workgroup_sort_reach & ~1U, 2),
                                     strip_items(tile));
            if (fits(planner, tile, needs.other_bytes))
                return tile;
        }
        if (tile.threads == 32)
            return tile;
    }
}

/* A row that lies within one subgroup needs no barriers. But each row has a counter for every
 * digit, so narrow rows can crowd threads out of workgroup memory. Then full rows are better, the
 * more so as a device that reports few lanes may run many. Either is right at any true width. */
pfx_sort_tile pfx_choose_sort_tile(const pfx_planner *planner, pfx_sort_needs needs) {
    const pfx_tuning *tuning = planner->tuning;
    needs.threads = needs.threads ? needs.threads : tuning->workgroup_sort_threads;
    needs.words = needs.words ? needs.words : tuning->workgroup_sort_items;
    needs.digit_bits = needs.digit_bits ? needs.digit_bits : tuning->workgroup_sort_digit_bits;
    needs.digit_bits = pfx_min(pfx_max(needs.digit_bits, 8), 9);
    needs.item_words = pfx_max(needs.item_words, 1);

    pfx_sort_tile full = fit_tile(planner, needs, FULL_ROW);
    uint32_t lanes = least_lanes(planner);
    if (lanes < NARROWEST_ROW || lanes >= FULL_ROW)
        return full;
    pfx_sort_tile narrow = fit_tile(planner, needs, lanes);
    bool is_as_large = narrow.threads == full.threads && fits(planner, narrow, needs.other_bytes);
    return is_as_large ? narrow : full;
}

void pfx_add_sort_tile(pfx_builder *kernel, pfx_sort_tile tile) {
    pfx_define(kernel, "SORT_ITEMS", tile.items);
    pfx_define(kernel, "SORT_STAGE_WORDS", stage_words(tile));
    pfx_define(kernel, "SORT_STRIP", strip_items(tile));
    pfx_define(kernel, "SORT_REACH", tile.reach);
    pfx_define(kernel, "DIGIT_BITS", tile.digit_bits);
    pfx_define(kernel, "ROW", tile.row);
    pfx_define_flag(kernel, "ROW_IS_SUBGROUP", tile.row <= least_lanes(kernel->planner));
    pfx_define(kernel, "SCRAMBLE", kernel->planner->tuning->sort_scramble);
    pfx_add_collectives(kernel);
}
