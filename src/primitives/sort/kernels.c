/* Chooses the tiles of a sort, and builds its kernels. */
#include "blocks/collectives/collectives.h"
#include "core/wgsl/types.h"
#include "primitives/sort/sort.h"

enum {
    SPARE_BYTES = 64,      /* Of workgroup memory, for single words. */
    MAX_TILE = 1 << 15,    /* A tag holds a position, and a rank, in 16 bits. */
    MAX_THREAD_WORDS = 32, /* A set of a thread's items is one word. */
    FULL_ROW = 32,
    SMALL_THREADS = 128, /* For the kernels that have no tile. */
    SETTLE_ITEMS = 4,
    SETTLE_GROUPS = 2048,
};

/* How many threads are sure to run in step. */
static uint32_t least_lanes(const pfx_sort_plan *sort) {
    const pfx_capabilities *granted = &sort->planner->target->granted;
    return granted->features & PFX_FEATURE_SUBGROUPS ? pfx_max(granted->subgroup_min, 4) : 1;
}

static uint32_t item_words(const pfx_sort_plan *sort) {
    return pfx_divide_up(pfx_max(sort->key_bytes, sort->value_bytes), 4);
}

static uint32_t stage_words(const pfx_sort_plan *sort, pfx_sort_tile tile) {
    return tile.threads * pfx_max(tile.items * item_words(sort), PFX_SORT_DIGITS / tile.row);
}

static bool fits(const pfx_sort_plan *sort, pfx_sort_tile tile) {
    const pfx_target *target = sort->planner->target;
    uint32_t bytes = 4 * (stage_words(sort, tile) + PFX_SORT_DIGITS) + SPARE_BYTES +
                     pfx_collectives_bytes(tile.threads, 4);
    return bytes <= target->granted.limits.workgroup_bytes && tile.keys <= MAX_TILE;
}

/* A device that holds fewer threads than we would like gets more keys for each. */
static pfx_sort_tile fit_tile(const pfx_sort_plan *sort, uint32_t threads, uint32_t words,
                              uint32_t row) {
    const pfx_capabilities *granted = &sort->planner->target->granted;
    threads = pfx_max(threads, 32);
    words = pfx_min(pfx_max(words, 2), MAX_THREAD_WORDS);
    uint32_t tile_words = threads * words;
    threads = pfx_min(threads, granted->limits.workgroup_threads);
    pfx_sort_tile tile = {
        .threads = threads > 256 ? pfx_round_down(threads, 128) : 1U << pfx_log2(threads),
        .row = row,
    };
    for (;; tile.threads = 1U << pfx_log2(tile.threads - 1)) {
        uint32_t most = pfx_min(tile_words / tile.threads, MAX_THREAD_WORDS);
        uint32_t fewest = tile.threads > 32 ? pfx_max(words * 3 / 4, 2) : 2;
        for (uint32_t each = most; each >= fewest; each--) {
            tile.items = each / item_words(sort);
            tile.keys = tile.threads * tile.items;
            if (fits(sort, tile))
                return tile;
        }
    }
}

/* A row that lies within one subgroup needs no barriers. But each row has a counter for every
 * digit, so narrow rows can crowd threads out of workgroup memory. Then full rows are better, the
 * more so as a device that reports few lanes may run many. Either is right at any true width. */
pfx_sort_tile pfx_choose_sort_tile(const pfx_sort_plan *sort, uint32_t threads, uint32_t words) {
    pfx_sort_tile full = fit_tile(sort, threads, words, FULL_ROW);
    uint32_t lanes = least_lanes(sort);
    if (lanes == 1 || lanes >= FULL_ROW)
        return full;
    pfx_sort_tile narrow = fit_tile(sort, threads, words, lanes);
    return narrow.threads == full.threads ? narrow : full;
}

bool pfx_sort_keys_can_be_tags(const pfx_sort_plan *sort) {
    return sort->key_bytes <= 4 && !pfx_type_infinity(sort->desc->key) && sort->value_bytes == 0;
}

static void begin_kernel(pfx_builder *kernel, const pfx_sort_plan *sort, const char *file,
                         const char *label, uint32_t threads, bool whole_key) {
    pfx_type key = sort->desc->key;
    pfx_begin_kernel(kernel, sort->planner, file, label, threads);
    pfx_define(kernel, "KEY_BITS", 8 * sort->key_bytes);
    pfx_define(kernel, "INFINITY", pfx_type_infinity(key));
    pfx_define_flag(kernel, "SIGNED", pfx_type_is_signed(key) && !pfx_type_infinity(key));
    pfx_define_flag(kernel, "DESCENDING", sort->desc->descending);
    pfx_define_flag(kernel, "WHOLE_KEY", whole_key);
}

static pfx_step end_kernel(pfx_builder *kernel, const pfx_sort_plan *sort, bool takes_places) {
    pfx_step step = pfx_end_kernel(kernel);
    pfx_set_arg(&step, "begin_bit", sort->desc->begin_bit);
    pfx_set_arg(&step, "end_bit", sort->end_bit);
    pfx_set_arg(&step, "place_bits", sort->place_bits);
    if (takes_places)
        pfx_set_arg(&step, "places", sort->places);
    return step;
}

static void add_state(pfx_builder *kernel) {
    pfx_define(kernel, "STATE_TOTALS", PFX_SORT_STATE_TOTALS);
    pfx_define(kernel, "STATE_TILES", PFX_SORT_STATE_TILES);
    pfx_add_view(kernel, "state", PFX_VIEW_ATOMICS, PFX_WRITE, PFX_AT(SCRATCH));
}

static void add_array(pfx_builder *kernel, const char *view, uint32_t bytes, pfx_access access,
                      pfx_place place) {
    pfx_view_kind kind = access == PFX_WRITE ? pfx_element_view(bytes) : PFX_VIEW_WORDS;
    pfx_add_view(kernel, view, bytes == 8 ? PFX_VIEW_PAIRS : kind, access, place);
}

/* The steps attach the arrays. `source` only says how the two that are read may be bound. */
static void add_arrays(pfx_builder *kernel, const pfx_sort_plan *sort, pfx_place source) {
    pfx_define(kernel, "VALUE_BITS", 8 * pfx_max(sort->value_bytes, 4));
    pfx_define_flag(kernel, "HAS_VALUES", sort->value_bytes > 0);
    add_array(kernel, "key_source", sort->key_bytes, PFX_READ, source);
    add_array(kernel, "key_destination", sort->key_bytes, PFX_WRITE, PFX_AT(NONE));
    add_array(kernel, "value_source", sort->value_bytes, PFX_READ, source);
    add_array(kernel, "value_destination", sort->value_bytes, PFX_WRITE, PFX_AT(NONE));
}

static void add_tile(pfx_builder *kernel, const pfx_sort_plan *sort, pfx_sort_tile tile,
                     bool keys_are_tags) {
    pfx_define(kernel, "ITEMS", tile.items);
    pfx_define(kernel, "ROW", tile.row);
    pfx_define(kernel, "STAGE_WORDS", stage_words(sort, tile));
    pfx_define_flag(kernel, "ROW_IS_SUBGROUP", tile.row <= least_lanes(sort));
    pfx_define(kernel, "SCRAMBLE", sort->planner->tuning->sort_scramble);
    pfx_define_flag(kernel, "DISCARDS_KEYS", sort->desc->discard_keys);
    pfx_define_flag(kernel, "KEYS_ARE_TAGS", keys_are_tags);
    pfx_add_collectives(kernel);
}

pfx_step pfx_sort_one_tile_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile) {
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::one_tile", "sort one tile", tile.threads, false);
    add_tile(&kernel, sort, tile, false);
    add_arrays(&kernel, sort, PFX_AT(IN));
    pfx_define(&kernel, "COUNT_CLAMPED", PFX_STATUS_COUNT_CLAMPED);
    pfx_define_flag(&kernel, "INDICES", sort->desc->values == PFX_INDICES);
    pfx_add_view(&kernel, "count_in", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
    return end_kernel(&kernel, sort, true);
}

pfx_step pfx_sort_histogram_kernel(const pfx_sort_plan *sort, pfx_grid *grid) {
    const pfx_tuning *tuning = sort->planner->tuning;
    uint32_t threads = pfx_min(tuning->sort_histogram_threads,
                               sort->planner->target->granted.limits.workgroup_threads);
    uint32_t items = pfx_divide_up(tuning->sort_histogram_words, pfx_divide_up(sort->key_bytes, 4));
    *grid = (pfx_grid){.per_group = threads * items, .max_groups = tuning->sort_histogram_groups};

    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::histogram", "sort histogram", threads, false);
    pfx_define(&kernel, "ITEMS", items);
    pfx_define(&kernel, "MAX_GROUPS", grid->max_groups);
    add_array(&kernel, "key_source", sort->key_bytes, PFX_READ, PFX_AT(IN));
    add_state(&kernel);
    return end_kernel(&kernel, sort, true);
}

pfx_step pfx_sort_orders_kernel(const pfx_sort_plan *sort) {
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::orders", "sort orders", SMALL_THREADS, false);
    add_state(&kernel);
    pfx_add_collectives(&kernel);
    return end_kernel(&kernel, sort, true);
}

pfx_step pfx_sort_pass_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile, bool whole_key) {
    const pfx_tuning *tuning = sort->planner->tuning;
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::pass", "sort pass", tile.threads, whole_key);
    add_tile(&kernel, sort, tile, whole_key);
    add_arrays(&kernel, sort, PFX_AT(SCRATCH));
    pfx_define(&kernel, "WINDOW", pfx_max(tuning->sort_window, 1));
    pfx_define(&kernel, "POLLS", pfx_max(tuning->look_back_polls, 1));
    pfx_define(&kernel, "WITHHOLD", tuning->look_back_withhold);
    pfx_define(&kernel, "MAX_TILES", tuning->sort_tiles);
    add_state(&kernel);
    return end_kernel(&kernel, sort, false);
}

pfx_step pfx_sort_settle_kernel(const pfx_sort_plan *sort, pfx_grid *grid) {
    *grid = (pfx_grid){.per_group = SMALL_THREADS * SETTLE_ITEMS, .max_groups = SETTLE_GROUPS};
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::settle", "sort settle", SMALL_THREADS, true);
    pfx_define(&kernel, "ITEMS", SETTLE_ITEMS);
    pfx_define(&kernel, "MAX_GROUPS", SETTLE_GROUPS);
    add_arrays(&kernel, sort, PFX_AT(SCRATCH));
    add_state(&kernel);
    return end_kernel(&kernel, sort, false);
}
