#include "primitives/group_reduce/tables.h"

#include "blocks/collectives/collectives.h"
#include "blocks/workgroup_sort/workgroup_sort.h"

enum { FINISH_THREADS = 128, FINISH_SLICES = 16 };

typedef struct tables {
    pfx_planner *planner;
    const pfx_monoid *monoid;
    pfx_sort_tile tile;
    uint32_t slot_bits, chunks, buckets;
    pfx_grouping sorted; /* With one bucket, the keys and elements as they were given. */
    pfx_place place;
} tables;

/* An odd number of items puts the threads' strips in different banks. A table must fit the stage.
 */
static void choose_tile(tables *t, uint32_t words) {
    const pfx_tuning *tuning = t->planner->tuning;
    uint32_t item_words = t->monoid->layout.in.bytes / 4, value_bytes = t->monoid->value_bytes;
    pfx_sort_needs needs = {tuning->group_reduce_threads, (words / item_words | 1) * item_words,
                            .digit_bits = 8, .item_words = item_words};
    needs.other_bytes = pfx_collectives_bytes(needs.threads, 2 * value_bytes);
    t->tile = pfx_choose_sort_tile(t->planner, needs);
    t->slot_bits = pfx_min(pfx_log2(4 * item_words * t->tile.keys / value_bytes),
                           tuning->group_reduce_slot_bits);
}

/* The sort takes the keys as they are, so a stray may land in any bucket. */
static void add_buckets(tables *t, const pfx_group_keys *keys) {
    pfx_fix_extent(t->planner, PFX_BUCKETS_EXTENT, t->buckets);
    t->sorted.begin_bit = t->slot_bits;
    t->sorted.end_bit = pfx_log2(keys->groups - 1) + 1;
    t->sorted.extent = PFX_BUCKETS_EXTENT;
    t->sorted.values_in = PFX_AT(IN);
    t->sorted.values_out = t->sorted.offsets = PFX_NEW_SCRATCH;
    pfx_add_grouping(t->planner, &t->sorted);
}

static void begin_kernel(pfx_builder *kernel, const tables *t, const char *file, const char *label,
                         uint32_t threads) {
    pfx_begin_kernel(kernel, t->planner, file, label, threads);
    pfx_add_monoid(kernel, t->monoid, false);
    pfx_define(kernel, "TILE", t->tile.keys);
    pfx_define(kernel, "CHUNKS", t->chunks);
    pfx_define_flag(kernel, "IS_BUCKETED", t->buckets > 1);
    if (t->buckets > 1)
        pfx_add_view(kernel, "offsets", PFX_VIEW_WORDS, PFX_READ, t->sorted.offsets);
    pfx_add_view(kernel, "tables", PFX_VIEW_WORDS, PFX_WRITE, t->place);
}

static void add_step(pfx_builder *kernel, const tables *t, pfx_grid grid) {
    pfx_step step = pfx_end_kernel(kernel);
    pfx_set_arg(&step, "slot_bits", t->slot_bits);
    pfx_add_step(t->planner, &step, grid);
}

static void add_fold(const tables *t) {
    pfx_builder kernel;
    begin_kernel(&kernel, t, "group_reduce::fold", "group folds", t->tile.threads);
    pfx_add_sort_tile(&kernel, t->tile);
    pfx_define(&kernel, "MOST_SLOTS", 1U << t->slot_bits);
    pfx_define(&kernel, "OUT_OF_RANGE", PFX_STATUS_OUT_OF_RANGE);
    pfx_add_view(&kernel, "keys", PFX_VIEW_WORDS, PFX_READ, t->sorted.keys);
    pfx_add_view(&kernel, "input", PFX_VIEW_WORDS, PFX_READ, t->sorted.values_out);
    pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    add_step(&kernel, t,
             (pfx_grid){t->tile.keys, t->chunks, .second_per_group = 1U << t->slot_bits});
}

static void add_finish(const tables *t) {
    uint32_t slices = t->buckets > 1 ? 1 : FINISH_SLICES;
    pfx_builder kernel;
    begin_kernel(&kernel, t, "group_reduce::finish", "group results", FINISH_THREADS);
    pfx_define(&kernel, "SLICES", slices);
    pfx_add_view(&kernel, "output", pfx_element_view(t->monoid->layout.out.bytes), PFX_WRITE,
                 PFX_AT(OUT));
    add_step(&kernel, t, (pfx_grid){.second_per_group = FINISH_THREADS / slices});
}

void pfx_add_table_steps(pfx_planner *planner, const pfx_monoid *monoid, const pfx_group_keys *keys,
                         pfx_sort_values values) {
    const pfx_tuning *tuning = planner->tuning;
    tables t = {planner, monoid, .sorted = {.values = values, .values_out = PFX_AT(IN)}};
    choose_tile(&t, tuning->group_reduce_few_words);
    if (keys->groups > 1U << t.slot_bits)
        choose_tile(&t, tuning->group_reduce_words);
    uint64_t slots = pfx_min(keys->groups, 1U << t.slot_bits);
    t.buckets = ((keys->groups - 1) >> t.slot_bits) + 1;
    t.chunks = pfx_max(
        t.buckets > 1 ? tuning->group_reduce_bucketed_chunks : tuning->group_reduce_chunks, 1);

    uint64_t most_tables = pfx_max_region_bytes(planner) / monoid->value_bytes >> t.slot_bits;
    pfx_limit_extent(planner, PFX_GROUPS_EXTENT,
                     (most_tables - pfx_min(t.chunks, most_tables - 1)) << t.slot_bits);
    uint64_t table_bytes = slots * monoid->value_bytes;
    uint64_t buckets = pfx_min(t.buckets, most_tables);
    pfx_limit_by_scratch(planner, 4 + (t.buckets > 1 ? 2 * (4 + monoid->layout.in.bytes) : 0),
                         (t.chunks + buckets) * table_bytes);
    uint64_t pieces = pfx_min(pfx_capacity(planner) / t.tile.keys, t.chunks) + buckets;
    t.place = pfx_reserve_scratch(planner, pieces * table_bytes);

    t.sorted.keys = pfx_find_word_keys(planner, keys);
    if (t.buckets > 1)
        add_buckets(&t, keys);
    add_fold(&t);
    add_finish(&t);
}
