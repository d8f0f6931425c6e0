/* Plans a merge sort: first runs that are sorted in workgroup memory, and then passes, each of
 * which doubles their length. See merge_sort::passes. */
#include "primitives/merge_sort/merge_sort.h"

#include "blocks/merging/merging.h"

static const uint64_t max_keys = 1U << 30;

typedef struct arrays {
    pfx_place keys, values;
} arrays;

typedef struct merge_sort {
    pfx_planner *planner;
    const pfx_sort_desc *desc;
    pfx_merging merging;
    uint32_t run; /* Keys in a first run. */
    arrays output, spare;
} merge_sort;

static void choose_tiles(merge_sort *s) {
    const pfx_limits *limits = &s->planner->target->granted.limits;
    pfx_merging *merging = &s->merging;
    uint32_t origin_words = merging->value_bytes != 0;
    pfx_choose_merge_tile(s->planner, origin_words, merging);
    uint32_t tile = merging->threads * merging->items;
    uint32_t fit =
        pfx_min(limits->workgroup_threads / merging->threads,
                limits->workgroup_bytes / 4 / (merging->slot_words + origin_words) / tile);
    s->run = tile << pfx_log2(pfx_min(s->planner->tuning->merge_sort_tiles, fit));
}

static void reserve_scratch(merge_sort *s) {
    pfx_planner *planner = s->planner;
    uint32_t key_bytes = s->merging.order.key_bytes, value_bytes = s->merging.value_bytes;
    uint32_t copied_bytes = (s->desc->discard_keys ? 2 : 1) * key_bytes + value_bytes;
    pfx_limit_capacity(planner, pfx_min(pfx_max_scratch_bytes(planner) / copied_bytes, max_keys));
    uint64_t capacity = pfx_capacity(planner);
    s->output = (arrays){PFX_AT(OUT), PFX_AT(VALUES_OUT)};
    if (s->desc->discard_keys)
        s->output.keys = pfx_reserve_scratch(planner, capacity * key_bytes);
    if (capacity <= s->run && !planner->usage.in_place)
        capacity = 0;
    s->spare = (arrays){pfx_reserve_scratch(planner, capacity * key_bytes),
                        pfx_reserve_scratch(planner, capacity * value_bytes)};
}

static void add_views(pfx_builder *kernel, const merge_sort *s, const char *keys,
                      const char *values, pfx_access access, arrays at) {
    uint32_t value_bytes = s->merging.value_bytes;
    pfx_view_kind kind = access == PFX_WRITE ? pfx_element_view(value_bytes) : PFX_VIEW_WORDS;
    bool has_values = value_bytes && at.values.home;
    pfx_add_view(kernel, keys, pfx_merge_key_view(&s->merging, access), access, at.keys);
    pfx_add_view(kernel, values, has_values ? kind : PFX_VIEW_ABSENT, access,
                 has_values ? at.values : PFX_AT(NONE));
}

static void add_runs(pfx_builder *kernel, const merge_sort *s) {
    pfx_define(kernel, "RUN", s->run);
    pfx_define_flag(kernel, "BY_OFFSETS", s->desc->by_offsets);
    if (s->desc->by_offsets)
        pfx_add_view(kernel, "offsets", PFX_VIEW_WORDS, PFX_READ, PFX_AT(OFFSETS));
}

static pfx_step first_runs_kernel(const merge_sort *s) {
    bool indices = s->desc->values == PFX_INDICES;
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, s->planner, "merge_sort::first_runs", "first runs",
                     s->run / s->merging.items);
    pfx_add_merge_stage(&kernel, &s->merging);
    add_runs(&kernel, s);
    pfx_define_flag(&kernel, "INDICES", indices);
    add_views(&kernel, s, "input", "values_in", PFX_READ,
              (arrays){PFX_AT(IN), indices ? PFX_AT(NONE) : PFX_AT(VALUES_IN)});
    add_views(&kernel, s, "output", "values_out", PFX_WRITE, s->output);
    add_views(&kernel, s, "spare", "spare_values", PFX_WRITE, s->spare);
    if (s->desc->by_offsets) {
        pfx_define(&kernel, "BAD_OFFSETS", PFX_STATUS_BAD_OFFSETS);
        pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    }
    return pfx_end_kernel(&kernel);
}

static pfx_step pass_kernel(const merge_sort *s) {
    pfx_builder kernel;
    pfx_begin_merge_kernel(&kernel, s->planner, "merge_sort::pass", &s->merging);
    add_runs(&kernel, s);
    pfx_define_flag(&kernel, "INDICES", false);
    pfx_define_flag(&kernel, "HAS_ONE_INPUT", true);
    add_views(&kernel, s, "input", "values_in", PFX_READ, s->spare);
    add_views(&kernel, s, "output", "values_out", PFX_WRITE, s->output);
    return pfx_end_kernel(&kernel);
}

static void attach(pfx_step *step, arrays input, arrays output) {
    pfx_attach(step, "input", input.keys);
    pfx_attach(step, "values_in", input.values);
    pfx_attach(step, "output", output.keys);
    pfx_attach(step, "values_out", output.values);
}

static void add_steps(const merge_sort *s, pfx_step first_runs, pfx_step pass,
                      pfx_condition condition) {
    pfx_planner *planner = s->planner;
    bool in_place = condition == PFX_IF_IN_PLACE;
    first_runs.condition = pass.condition = condition;
    pfx_set_arg(&first_runs, "in_place", in_place);
    pfx_set_arg(&pass, "in_place", in_place);
    /* In place, an input's role has no range, and its data lies in the output's. */
    if (in_place)
        attach(&first_runs,
               (arrays){s->desc->discard_keys ? PFX_AT(IN) : PFX_AT(OUT), PFX_AT(VALUES_OUT)},
               (arrays){0});
    pfx_add_step(planner, &first_runs,
                 (pfx_grid){s->run, .second_per_group = s->desc->by_offsets ? s->run : 0});

    pfx_grid grid = {.per_group = s->merging.threads * s->merging.items,
                     .max_groups = pfx_share_merge_tiles(planner, &pass, &s->merging, 1)};
    for (uint32_t later = pfx_log2(max_keys / s->run) + 2; later-- > 0;) {
        /* In place the last pass always runs, and the others come in pairs. */
        uint32_t level = in_place && later ? (later - 1) | 1 : later;
        uint64_t from_count = in_place && !later ? 0 : ((uint64_t)s->run << level) + 1;
        grid.from_count = pfx_min(from_count, UINT32_MAX);
        pfx_set_arg(&pass, "later_passes", later);
        attach(&pass, later % 2 ? s->output : s->spare, later % 2 ? s->spare : s->output);
        pfx_add_step(planner, &pass, grid);
    }
}

pfx_status pfx_plan_merge_sort(pfx_planner *planner, const pfx_sort_desc *desc,
                               uint32_t value_bytes) {
    merge_sort s = {planner, desc, .merging = {.value_bytes = value_bytes}};
    if (desc->begin_bit || desc->end_bit)
        return pfx_fail(PFX_ERROR_ARGUMENT, "a sort by 'less' has no bit range; leave it out");
    if (desc->inner > 1)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "'less' sorts only along the last axis; for another, declare 'key'");
    s.merging.by_segments = desc->by_offsets || desc->length || desc->outer;
    PFX_TRY(pfx_plan_order(planner, desc->key, desc->wgsl, desc->descending, &s.merging.order));
    pfx_size_port(planner, PFX_ROLE_IN, s.merging.order.key_bytes);
    pfx_size_port(planner, PFX_ROLE_OUT, s.merging.order.key_bytes);
    pfx_size_port(planner, PFX_ROLE_VALUES_IN, value_bytes);
    pfx_size_port(planner, PFX_ROLE_VALUES_OUT, value_bytes);
    choose_tiles(&s);
    reserve_scratch(&s);

    pfx_step first_runs = first_runs_kernel(&s), pass = pass_kernel(&s);
    pfx_set_arg(&first_runs, "length", desc->length);
    pfx_set_arg(&pass, "length", desc->length);
    add_steps(&s, first_runs, pass, PFX_IF_APART);
    if (planner->usage.in_place)
        add_steps(&s, first_runs, pass, PFX_IF_IN_PLACE);
    return PFX_SUCCESS;
}
