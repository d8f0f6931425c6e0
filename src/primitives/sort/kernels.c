/* Chooses the tiles of a sort, and builds its kernels. */
#include "blocks/collectives/collectives.h"
#include "core/wgsl/types.h"
#include "primitives/sort/sort.h"

enum {
    SMALL_THREADS = 128, /* For the kernels that have no tile. */
    SETTLE_ITEMS = 4,
    SETTLE_GROUPS = 2048,
};

pfx_sort_tile pfx_choose_pass_tile(const pfx_sort_plan *sort, uint32_t threads, uint32_t words) {
    pfx_sort_needs needs = {.threads = threads,
                            .words = words,
                            .digit_bits = 8,
                            .item_words =
                                pfx_divide_up(pfx_max(sort->key_bytes, sort->value_bytes), 4),
                            .other_bytes = 4 * PFX_SORT_DIGITS};
    return pfx_choose_sort_tile(sort->planner, needs);
}

bool pfx_sort_keys_can_be_tags(const pfx_sort_plan *sort) {
    return sort->key_bytes <= 4 && !pfx_type_infinity(sort->desc->key) && sort->value_bytes == 0;
}

static void begin_kernel(pfx_builder *kernel, const pfx_sort_plan *sort, const char *file,
                         const char *label, uint32_t threads, bool whole_key) {
    pfx_type key = sort->desc->key;
    pfx_begin_kernel(kernel, sort->planner, file, label, threads);
    pfx_add_sortable(kernel, key, sort->desc->descending);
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
    add_array(kernel, "value_source", pfx_max(sort->value_bytes, 4), PFX_READ, source);
    add_array(kernel, "value_destination", pfx_max(sort->value_bytes, 4), PFX_WRITE, PFX_AT(NONE));
}

static void add_tile(pfx_builder *kernel, const pfx_sort_plan *sort, pfx_sort_tile tile,
                     bool keys_are_tags) {
    pfx_add_sort_tile(kernel, tile);
    pfx_define_flag(kernel, "DISCARDS_KEYS", sort->desc->discard_keys);
    pfx_define_flag(kernel, "KEYS_ARE_TAGS", keys_are_tags);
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
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_set_arg(&step, "begin_bit", sort->desc->begin_bit);
    pfx_set_arg(&step, "end_bit", sort->end_bit);
    return step;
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
