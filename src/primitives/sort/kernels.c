/* Builds a sort's kernels. */
#include "blocks/collectives/collectives.h"
#include "core/wgsl/types.h"
#include "primitives/sort/sort.h"

enum {
    ESTIMATE_BYTES = 48, /* Of workgroup memory. See sort::estimate. */
    ENTRIES_WORDS = 32,  /* A cache line, for what sort::lines says of a unit's tiles. */
    STEER_GROUPS = 1024,
    PLAIN_THREADS = 128, /* Of kernels whose threads work alone. */
    MAKING_ITEMS = 4,
};

pfx_sort_tile pfx_choose_pass_tile(const pfx_sort_plan *sort, uint32_t threads, uint32_t words) {
    pfx_sort_needs needs = {
        .threads = threads,
        .words = words,
        .digit_bits = 8,
        .item_words = pfx_divide_up(pfx_max(sort->key_bytes, sort->value_bytes), 4),
        .other_bytes = 4 * PFX_SORT_DIGITS + ESTIMATE_BYTES,
    };
    return pfx_choose_sort_tile(sort->planner, needs);
}

static pfx_sort_tile fit_finish_tile(const pfx_sort_plan *sort, uint32_t threads) {
    const pfx_tuning *tuning = sort->planner->tuning;
    pfx_sort_needs needs = {threads, tuning->workgroup_sort_items, .sorts_keys = true};
    if (sort->axis.is_given)
        needs.words = pfx_min(needs.words, tuning->sort_axis_items);
    /* sort::segments has three words of its own for each 32 keys. */
    uint64_t most = sort->planner->target->granted.limits.workgroup_bytes / 4;
    uint64_t keys = pfx_min(pfx_max((uint64_t)threads * needs.words, 64), most);
    needs.other_bytes = sort->desc->by_offsets ? pfx_divide_up(keys, 32) * 12 : 0;
    return pfx_choose_sort_tile(sort->planner, needs);
}

pfx_sort_tile pfx_choose_finish_tile(const pfx_sort_plan *sort) {
    const pfx_tuning *tuning = sort->planner->tuning;
    pfx_sort_tile usual = fit_finish_tile(sort, tuning->workgroup_sort_threads);
    if (!sort->desc->by_offsets && (sort->by_lines || sort->key_bytes < 8))
        return usual;
    pfx_sort_tile wide = fit_finish_tile(sort, usual.threads * pfx_min(tuning->sort_widening, 4));
    return wide.threads > usual.threads && wide.items == usual.items ? wide : usual;
}

static uint32_t total_words(const pfx_sort_plan *sort) {
    return (sort->key_bytes + 2 * sort->estimates) * PFX_SORT_DIGITS;
}

uint32_t pfx_sort_state_fixed(const pfx_sort_plan *sort) {
    return PFX_SORT_STATE_HEAD + (sort->by_lines ? 0 : total_words(sort));
}

uint32_t pfx_sort_state_unit(const pfx_sort_plan *sort) {
    return sort->by_lines ? 2 * PFX_SORT_DIGITS + total_words(sort) + ENTRIES_WORDS
                          : PFX_SORT_DIGITS;
}

bool pfx_sort_keys_can_be_tags(const pfx_sort_plan *sort) {
    return sort->key_bytes <= 4 && !pfx_type_infinity(sort->desc->key) && sort->value_bytes == 0 &&
           !sort->by_lines;
}

/* ---- What the kernels share ---- */

static uint32_t fit_threads(const pfx_sort_plan *sort, uint32_t threads) {
    return pfx_min(pfx_max(threads, 32), sort->planner->target->granted.limits.workgroup_threads);
}

static uint32_t fit_groups(const pfx_sort_plan *sort, uint32_t groups) {
    return pfx_min(pfx_max(groups, 1), pfx_max_groups(sort->planner));
}

static void begin_kernel(pfx_builder *kernel, const pfx_sort_plan *sort, const char *file,
                         const char *label, uint32_t threads, bool whole_key) {
    pfx_begin_kernel(kernel, sort->planner, file, label, threads);
    pfx_add_sortable(kernel, sort->desc->key, sort->desc->descending);
    pfx_define_flag(kernel, "WHOLE_KEY", whole_key);
    pfx_define_flag(kernel, "IS_BOUNDED", sort->is_bounded);
    pfx_define_flag(kernel, "BY_LINES", sort->by_lines);
    pfx_define_flag(kernel, "ESTIMATES", sort->estimates);
    /* Keys that are their own tags prove their order by their bits, which a curve does not follow.
     */
    pfx_define_flag(kernel, "MAY_CURVE", sort->estimates && !pfx_sort_keys_can_be_tags(sort));
    pfx_define(kernel, "STATE_TOTALS", PFX_SORT_STATE_HEAD);
    pfx_define(kernel, "STATE_UNITS", pfx_sort_state_fixed(sort));
    pfx_define(kernel, "STATE_UNIT", pfx_sort_state_unit(sort));
}

static pfx_sort_kernel end_kernel(pfx_builder *kernel, const pfx_sort_plan *sort, pfx_grid grid) {
    pfx_sort_kernel made = {pfx_end_kernel(kernel), grid};
    pfx_set_arg(&made.step, "begin_bit", sort->desc->begin_bit);
    pfx_set_arg(&made.step, "end_bit", sort->end_bit);
    return made;
}

static void add_region(pfx_builder *kernel, const char *view) {
    pfx_add_view(kernel, view, PFX_VIEW_ATOMICS, PFX_WRITE, PFX_AT(SCRATCH));
}

/* The steps attach the arrays. One that is read may be scratch. */
static void add_array(pfx_builder *kernel, const char *view, uint32_t bytes, pfx_access access) {
    pfx_view_kind kind = access == PFX_WRITE ? pfx_element_view(bytes) : PFX_VIEW_WORDS;
    pfx_add_view(kernel, view, bytes == 8 ? PFX_VIEW_PAIRS : kind, access,
                 access == PFX_WRITE ? PFX_AT(NONE) : PFX_AT(SCRATCH));
}

static void add_arrays(pfx_builder *kernel, const pfx_sort_plan *sort) {
    uint32_t value_bytes = pfx_max(sort->value_bytes, 4);
    pfx_define(kernel, "VALUE_BITS", 8 * value_bytes);
    pfx_define_flag(kernel, "HAS_VALUES", sort->value_bytes > 0);
    pfx_define_flag(kernel, "DISCARDS_KEYS", sort->desc->discard_keys);
    pfx_define_flag(kernel, "INDEXES_ARRAY", sort->by_lines && sort->gathered_bytes);
    add_array(kernel, "key_source", sort->key_bytes, PFX_READ);
    add_array(kernel, "key_destination", sort->key_bytes, PFX_WRITE);
    add_array(kernel, "value_source", value_bytes, PFX_READ);
    add_array(kernel, "value_destination", value_bytes, PFX_WRITE);
}

/* For sort::count. */
static void add_own_count(pfx_builder *kernel) {
    pfx_define(kernel, "COUNT_CLAMPED", PFX_STATUS_COUNT_CLAMPED);
    pfx_add_view(kernel, "count_in", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
}

/* For sort::first_keys. */
static void add_first_keys(pfx_builder *kernel, const pfx_element_function *function) {
    pfx_define_flag(kernel, "MAKES_KEYS", function);
    if (!function)
        return;
    pfx_define(kernel, "IN_BITS", 8 * function->in.bytes);
    pfx_add_view(kernel, "input", PFX_VIEW_WORDS, PFX_READ, PFX_AT(IN));
    pfx_add_user_code(kernel, &function->code);
}

static const pfx_element_function *fused_function(const pfx_sort_plan *sort) {
    return sort->by_lines ? NULL : sort->key_function;
}

static uint32_t inner(const pfx_sort_plan *sort) {
    return pfx_max(sort->axis.inner, 1);
}

static uint32_t compare_threads(const pfx_sort_plan *sort) {
    return 1U << pfx_log2(fit_threads(sort, sort->planner->tuning->sort_compare_threads));
}

/* Two words for each key fit any device. */
uint32_t pfx_sort_compared_run(const pfx_sort_plan *sort) {
    uint32_t wanted = pfx_min(sort->planner->tuning->sort_compared_run, 1024);
    return pfx_round_up(pfx_max(wanted, 1), compare_threads(sort));
}

/* ---- The kernels ---- */

pfx_sort_kernel pfx_sort_finish_kernel(const pfx_sort_plan *sort) {
    const pfx_tuning *tuning = sort->planner->tuning;
    pfx_sort_tile tile = sort->finished;
    const char *file = sort->axis.is_given ? "sort::axis"
                       : sort->by_lines    ? "sort::segments"
                                           : "sort::buckets";
    uint32_t widening = pfx_divide_up(tile.threads, pfx_max(tuning->workgroup_sort_threads, 1));
    pfx_grid grid = {tile.keys / 2,
                     .max_groups = fit_groups(sort, tuning->sort_finish_groups / widening)};
    uint32_t length = pfx_max(sort->axis.length, 1);
    if (sort->axis.is_given)
        grid = (pfx_grid){pfx_max(tile.keys / length, 1) * length,
                          .max_groups = fit_groups(sort, tuning->sort_axis_groups)};

    pfx_builder kernel;
    begin_kernel(&kernel, sort, file, "sort finish", tile.threads, false);
    pfx_add_sort_tile(&kernel, tile);
    pfx_define(&kernel, "MAX_GROUPS", grid.max_groups);
    pfx_define_flag(&kernel, "INDICES", sort->has_indices);
    if (sort->by_lines)
        add_region(&kernel, "state");
    else
        pfx_add_view(&kernel, "starts", PFX_VIEW_WORDS, PFX_READ, PFX_AT(SCRATCH));
    add_arrays(&kernel, sort);
    if (sort->desc->by_offsets) {
        pfx_define(&kernel, "BAD_OFFSETS", PFX_STATUS_BAD_OFFSETS);
        pfx_add_view(&kernel, "offsets", PFX_VIEW_WORDS, PFX_READ, PFX_AT(OFFSETS));
        pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    }
    pfx_sort_kernel made = end_kernel(&kernel, sort, grid);
    pfx_set_arg(&made.step, "inner", inner(sort));
    if (sort->axis.is_given) {
        pfx_set_arg(&made.step, "length", length);
        pfx_set_arg(&made.step, "group_keys", grid.per_group);
    }
    return made;
}

pfx_sort_kernel pfx_sort_compare_kernel(const pfx_sort_plan *sort) {
    uint32_t threads = compare_threads(sort), parts = threads / PFX_SORT_COMPARED_KEYS;
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::compare", "sort compare", threads, false);
    pfx_define(&kernel, "RUN", pfx_sort_compared_run(sort));
    pfx_define(&kernel, "PARTS", parts);
    add_arrays(&kernel, sort);
    add_own_count(&kernel);
    return end_kernel(&kernel, sort, (pfx_grid){.per_group = PFX_SORT_COMPARED_KEYS});
}

pfx_sort_kernel pfx_sort_interleave_kernel(const pfx_sort_plan *sort) {
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::interleave", "sort interleave", PLAIN_THREADS, false);
    pfx_define(&kernel, "TOGETHER", pfx_max(sort->planner->tuning->sort_searches, 1));
    add_arrays(&kernel, sort);
    add_own_count(&kernel);
    return end_kernel(&kernel, sort, (pfx_grid){.per_group = PLAIN_THREADS});
}

pfx_sort_kernel pfx_sort_steer_kernel(const pfx_sort_plan *sort) {
    const pfx_tuning *tuning = sort->planner->tuning;
    uint32_t threads = pfx_min(fit_threads(sort, tuning->sort_steer_threads), 1024);
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::steer", "sort steer", threads, false);
    pfx_define(&kernel, "MAX_GROUPS", STEER_GROUPS);
    pfx_define(&kernel, "SAMPLED_PLACES", PFX_SORT_SAMPLED_PLACES);
    pfx_define(&kernel, "BUCKET_KEYS", sort->finished.keys);
    pfx_add_collectives(&kernel);
    add_region(&kernel, "state");
    if (sort->estimates) {
        pfx_define(&kernel, "SAMPLE_ITEMS", pfx_min(pfx_max(tuning->sort_samples, 1), 15));
        pfx_add_view(&kernel, "starts", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(SCRATCH));
        add_array(&kernel, "key_source", sort->key_bytes, PFX_READ);
        add_first_keys(&kernel, fused_function(sort));
    }
    pfx_sort_kernel made = end_kernel(&kernel, sort, (pfx_grid){.max_groups = STEER_GROUPS});
    pfx_set_arg(&made.step, "place_bits", sort->place_bits);
    pfx_set_arg(&made.step, "places", sort->places);
    pfx_set_arg(&made.step, "passes", sort->passes);
    return made;
}

pfx_sort_kernel pfx_sort_histogram_kernel(const pfx_sort_plan *sort) {
    const pfx_tuning *tuning = sort->planner->tuning;
    uint32_t threads = fit_threads(sort, tuning->sort_histogram_threads);
    uint32_t items = pfx_divide_up(tuning->sort_histogram_words, pfx_divide_up(sort->key_bytes, 4));
    if (sort->by_lines) {
        pfx_sort_tile tile =
            pfx_choose_pass_tile(sort, tuning->sort_small_threads, tuning->sort_small_words);
        threads = tile.threads;
        items = pfx_min(tile.items, items);
    }
    items = pfx_min(pfx_max(items, 1), 32);
    pfx_grid grid = {threads * items, .max_groups = pfx_max(tuning->sort_histogram_groups, 1)};

    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::histogram", "sort histogram", threads, false);
    pfx_define(&kernel, "ITEMS", items);
    pfx_define(&kernel, "MAX_GROUPS", grid.max_groups);
    add_region(&kernel, "state");
    add_first_keys(&kernel, fused_function(sort));
    if (fused_function(sort))
        add_array(&kernel, "key_destination", sort->key_bytes, PFX_WRITE);
    else if (sort->estimates)
        add_arrays(&kernel, sort);
    else
        add_array(&kernel, "key_source", sort->key_bytes, PFX_READ);
    pfx_sort_kernel made = end_kernel(&kernel, sort, grid);
    pfx_set_arg(&made.step, "place_bits", sort->place_bits);
    pfx_set_arg(&made.step, "places", sort->places);
    pfx_set_arg(&made.step, "inner", inner(sort));
    return made;
}

pfx_sort_kernel pfx_sort_pass_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile,
                                     bool whole_key) {
    const pfx_tuning *tuning = sort->planner->tuning;
    pfx_builder kernel;
    begin_kernel(&kernel, sort, "sort::pass", "sort pass", tile.threads, whole_key);
    pfx_add_sort_tile(&kernel, tile);
    pfx_define_flag(&kernel, "KEYS_ARE_TAGS", whole_key);
    pfx_define(&kernel, "WINDOW", pfx_max(tuning->sort_window, 1));
    pfx_define(&kernel, "POLLS", pfx_max(tuning->look_back_polls, 1));
    pfx_define(&kernel, "WITHHOLD", tuning->look_back_withhold);
    pfx_define(&kernel, "MAX_TILES", tuning->sort_tiles);
    add_arrays(&kernel, sort);
    add_region(&kernel, "state");
    /* A line's last tile may be nearly empty, and a line may be just longer than `finished`. */
    uint32_t per_group = sort->by_lines ? pfx_min(tile.keys, sort->finished.keys) / 2 : tile.keys;
    pfx_sort_kernel made =
        end_kernel(&kernel, sort, (pfx_grid){per_group, .max_groups = tuning->sort_groups});
    pfx_set_arg(&made.step, "place_bits", sort->place_bits);
    pfx_set_arg(&made.step, "inner", inner(sort));
    return made;
}

pfx_sort_kernel pfx_sort_make_keys_kernel(const pfx_sort_plan *sort) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, sort->planner, "sort::make_keys", "sort keys", PLAIN_THREADS);
    pfx_define(&kernel, "ITEMS", MAKING_ITEMS);
    pfx_define(&kernel, "KEY_BITS", 8 * sort->key_bytes);
    add_first_keys(&kernel, sort->key_function);
    add_array(&kernel, "key_destination", sort->key_bytes, PFX_WRITE);
    return (pfx_sort_kernel){pfx_end_kernel(&kernel), {.per_group = PLAIN_THREADS * MAKING_ITEMS}};
}
