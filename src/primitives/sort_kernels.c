/* Composes the kernels in kernels/sort. */
#include "primitives/sort.h"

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

static pfx_builder *begin_kernel(const pfx_sort_plan *sort, const char *label, uint32_t threads,
                                 bool whole_key) {
    pfx_type key = sort->desc->key;
    pfx_builder *kernel = pfx_begin_kernel(sort->planner, label, threads);
    pfx_define(kernel, "key_BITS", 8 * sort->key_bytes);
    pfx_define(kernel, "INFINITY", pfx_type_infinity(key));
    pfx_define_flag(kernel, "SIGNED", key == PFX_I16 || key == PFX_I32 || key == PFX_I64);
    pfx_define_flag(kernel, "DESCENDING", sort->desc->descending);
    pfx_define_flag(kernel, "WHOLE_KEY", whole_key);
    pfx_add_arg(kernel, "begin_bit");
    pfx_add_arg(kernel, "end_bit");
    pfx_add_arg(kernel, "place_bits");
    pfx_add_arg(kernel, "places");
    pfx_add_part(kernel, "sort/digits");
    return kernel;
}

static void add_state(pfx_builder *kernel) {
    pfx_define(kernel, "STATE_TOTALS", PFX_SORT_STATE_TOTALS);
    pfx_define(kernel, "STATE_TILES", PFX_SORT_STATE_TILES);
    pfx_add_view(kernel, "state", PFX_VIEW_ATOMICS, PFX_WRITE, PFX_AT(SCRATCH));
    pfx_add_part(kernel, "sort/state");
}

static void add_sums(pfx_builder *kernel) {
    pfx_monoid sum;
    pfx_note(kernel->planner, pfx_read_monoid(kernel->planner->arena,
                                              (pfx_monoid_source){.type = PFX_U32, .op = PFX_ADD},
                                              PFX_USER_PREFIX, &sum));
    pfx_text_add(&kernel->text, pfx_text_string(&sum.code.text));
    pfx_add_part(kernel, "operators/user");
    pfx_add_collectives(kernel);
}

static void add_array(pfx_builder *kernel, const char *item, const char *view, uint32_t bytes,
                      pfx_access access, pfx_place place) {
    pfx_view_kind kind = bytes == 8 ? PFX_VIEW_PAIRS : PFX_VIEW_WORDS;
    pfx_add_view(kernel, view, bytes == 2 && access == PFX_WRITE ? PFX_VIEW_HALVES : kind, access,
                 place);
    pfx_add_part_for(kernel, "sort/get", item, view);
    if (access == PFX_WRITE)
        pfx_add_part_for(kernel, bytes == 8 ? "sort/set_pair" : "sort/set", item, view);
}

/* The steps attach the arrays. `source` only says how the two that are read may be bound. */
static void add_arrays(pfx_builder *kernel, const pfx_sort_plan *sort, pfx_place source) {
    pfx_define(kernel, "value_BITS", 8 * pfx_max(sort->value_bytes, 4));
    pfx_define_flag(kernel, "HAS_VALUES", sort->value_bytes > 0);
    add_array(kernel, "key", "key_source", sort->key_bytes, PFX_READ, source);
    add_array(kernel, "key", "key_destination", sort->key_bytes, PFX_WRITE, PFX_AT(NONE));
    add_array(kernel, "value", "value_source", sort->value_bytes, PFX_READ, source);
    add_array(kernel, "value", "value_destination", sort->value_bytes, PFX_WRITE, PFX_AT(NONE));
}

static pfx_builder *begin_tile_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile,
                                      const char *label, bool whole_key, pfx_place source) {
    const pfx_target *target = sort->planner->target;
    pfx_builder *kernel = begin_kernel(sort, label, tile.threads, whole_key);
    pfx_define(kernel, "ITEMS", tile.items);
    pfx_define(kernel, "ROW", tile.row);
    pfx_define(kernel, "STAGE_WORDS", stage_words(sort, tile));
    pfx_define_flag(kernel, "ROW_IS_SUBGROUP", tile.row <= least_lanes(sort));
    pfx_define(kernel, "SCRAMBLE", pfx_tuned(target, "sort.scramble"));
    pfx_define_flag(kernel, "DISCARDS_KEYS", sort->desc->discard_keys);
    pfx_define_flag(kernel, "KEYS_ARE_TAGS", whole_key);
    add_arrays(kernel, sort, source);
    pfx_add_part_for(kernel, "sort/items", "key", "");
    pfx_add_part_for(kernel, "sort/items", "value", "");
    add_sums(kernel);
    pfx_add_part(kernel, "collectives/agree");
    pfx_add_part(kernel, "sort/rank");
    return kernel;
}

const pfx_builder *pfx_sort_one_tile_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile) {
    pfx_builder *kernel = begin_tile_kernel(sort, tile, "sort one tile", false, PFX_AT(IN));
    pfx_define(kernel, "COUNT_CLAMPED", PFX_STATUS_COUNT_CLAMPED);
    pfx_define_flag(kernel, "INDICES", sort->desc->values == PFX_INDICES);
    pfx_add_arg(kernel, "in_place");
    pfx_add_view(kernel, "count_in", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
    pfx_add_part(kernel, "sort/one_tile");
    pfx_end_kernel(kernel);
    return kernel;
}

const pfx_builder *pfx_sort_histogram_kernel(const pfx_sort_plan *sort, pfx_grid *grid) {
    const pfx_target *target = sort->planner->target;
    const pfx_limits *limits = &target->granted.limits;
    uint32_t threads = pfx_min(pfx_tuned(target, "histogram.threads"), limits->workgroup_threads);
    uint32_t items =
        pfx_divide_up(pfx_tuned(target, "histogram.words"), pfx_divide_up(sort->key_bytes, 4));
    *grid = (pfx_grid){.per_group = threads * items,
                       .max_groups = pfx_tuned(target, "histogram.groups")};

    pfx_builder *kernel = begin_kernel(sort, "sort histogram", threads, false);
    pfx_define(kernel, "ITEMS", items);
    pfx_define(kernel, "MAX_GROUPS", grid->max_groups);
    add_array(kernel, "key", "key_source", sort->key_bytes, PFX_READ, PFX_AT(IN));
    add_state(kernel);
    pfx_add_part(kernel, "sort/histogram");
    pfx_end_kernel(kernel);
    return kernel;
}

const pfx_builder *pfx_sort_orders_kernel(const pfx_sort_plan *sort) {
    pfx_builder *kernel = begin_kernel(sort, "sort orders", SMALL_THREADS, false);
    pfx_add_arg(kernel, "passes");
    pfx_add_arg(kernel, "least_passes");
    pfx_add_arg(kernel, "may_settle");
    add_state(kernel);
    add_sums(kernel);
    pfx_add_part(kernel, "sort/orders");
    pfx_end_kernel(kernel);
    return kernel;
}

const pfx_builder *pfx_sort_pass_kernel(const pfx_sort_plan *sort, pfx_sort_tile tile,
                                        bool whole_key) {
    const pfx_target *target = sort->planner->target;
    pfx_builder *kernel = begin_tile_kernel(sort, tile, "sort pass", whole_key, PFX_AT(SCRATCH));
    pfx_define(kernel, "WINDOW", pfx_max(pfx_tuned(target, "sort.window"), 1));
    pfx_define(kernel, "POLLS", pfx_max(pfx_tuned(target, "chain.polls"), 1));
    pfx_define(kernel, "WITHHOLD", pfx_tuned(target, "chain.withhold"));
    pfx_define(kernel, "MAX_TILES", pfx_tuned(target, "sort.tiles"));
    pfx_add_arg(kernel, "pass_index");
    add_state(kernel);
    pfx_add_part(kernel, "sort/look_back");
    if (sort->key_bytes == 2) {
        pfx_add_part(kernel, "sort/store_half_keys");
    } else {
        pfx_add_part(kernel, "sort/store_keys");
        pfx_add_part_for(kernel, "sort/scatter", "key", "");
    }
    pfx_add_part_for(kernel, "sort/scatter", "value", "");
    pfx_add_part(kernel, "sort/pass");
    pfx_end_kernel(kernel);
    return kernel;
}

const pfx_builder *pfx_sort_settle_kernel(const pfx_sort_plan *sort, pfx_grid *grid) {
    *grid = (pfx_grid){.per_group = SMALL_THREADS * SETTLE_ITEMS, .max_groups = SETTLE_GROUPS};
    pfx_builder *kernel = begin_kernel(sort, "sort settle", SMALL_THREADS, true);
    pfx_define(kernel, "ITEMS", SETTLE_ITEMS);
    pfx_define(kernel, "MAX_GROUPS", SETTLE_GROUPS);
    pfx_add_arg(kernel, "pass_index");
    add_arrays(kernel, sort, PFX_AT(SCRATCH));
    add_state(kernel);
    pfx_add_part(kernel, "sort/settle");
    pfx_end_kernel(kernel);
    return kernel;
}
