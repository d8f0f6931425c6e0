/* Plans a radix sort: a histogram of all digits, the passes' orders, and a pass for each place of
 * up to 8 bits. The passes go back and forth between scratch and the output, and end there. */
#include "primitives/sort/sort.h"

#include "core/plan/declare.h"
#include "core/wgsl/types.h"
#include "primitives/merge_sort/merge_sort.h"

/* A tile's word holds a count beside two bits. */
static const uint64_t max_keys = (1U << 30) - 1;

typedef struct arrays {
    pfx_place keys, values;
} arrays;

/* Small tiles keep a short sort quick, and large ones make a long sort's stores efficient. A tier
 * is one of the two, for the counts from `from_count` up to `stop_count`, or without end for 0. */
typedef struct tier {
    pfx_sort_tile tile;
    uint32_t from_count, stop_count;
    bool may_settle;
    pfx_step pass;
    pfx_place state;
} tier;

/* See sort::orders. Settling takes the place of pass 3 or 4, and ends by pass 5. */
enum { FIRST_SETTLING_PASS = 3, LAST_SETTLING_PASS = 4, SETTLING_PASSES = 6 };

typedef struct steps {
    pfx_sort_plan sort;
    uint32_t passes;
    pfx_sort_tile whole;
    tier small, large;
    pfx_step one_tile, histogram, orders, settle;
    pfx_grid histogram_grid, settle_grid;
    arrays spare;
    pfx_place second_keys; /* Stands in for `out` when keys are discarded. */
} steps;

static const char *name_values(uint32_t values) {
    static const char *const names[] = {"none", "u32", "u64", "indices"};
    return values < PFX_COUNT(names) ? names[values] : NULL;
}

static pfx_status read_desc(const pfx_sort_desc *desc, pfx_sort_plan *sort) {
    PFX_TRY(pfx_check_type(desc->key));
    if (!name_values(desc->values))
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_sort_values", (int)desc->values);
    if (desc->discard_keys && desc->values == PFX_NO_VALUES)
        return pfx_fail(PFX_ERROR_ARGUMENT, "with discard_keys, ask for values or indices");
    if (desc->lend_input && !desc->discard_keys)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "lend_input needs discard_keys; to keep the keys, sort in_place");
    sort->key_bytes = pfx_type_bytes(desc->key);
    sort->value_bytes = desc->values == PFX_VALUES_64 ? 8 : desc->values == PFX_NO_VALUES ? 0 : 4;
    sort->end_bit = desc->end_bit ? desc->end_bit : 8 * sort->key_bytes;
    if (desc->begin_bit > sort->end_bit || sort->end_bit > 8 * sort->key_bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "begin_bit %u to end_bit %u is not a range of a %u-bit key",
                        desc->begin_bit, sort->end_bit, 8 * sort->key_bytes);
    /* Narrower places make longer runs, so the bits are shared out evenly. */
    uint32_t bits = sort->end_bit - desc->begin_bit;
    sort->places = pfx_divide_up(bits, 8);
    sort->place_bits = pfx_divide_up(bits, pfx_max(sort->places, 1));
    return PFX_SUCCESS;
}

static void size_ports(const pfx_sort_plan *sort) {
    static const pfx_role roles[] = {PFX_ROLE_IN, PFX_ROLE_OUT, PFX_ROLE_VALUES_IN,
                                     PFX_ROLE_VALUES_OUT};
    for (size_t i = 0; i < PFX_COUNT(roles); i++) {
        uint32_t bytes = i < 2 ? sort->key_bytes : sort->value_bytes;
        pfx_size_port(sort->planner, roles[i], bytes)->in_pairs = bytes == 8;
    }
    pfx_limit_capacity(sort->planner, max_keys);
}

static void choose_tiers(steps *s) {
    const pfx_sort_plan *sort = &s->sort;
    s->small.tile = pfx_choose_pass_tile(sort, sort->planner->tuning->sort_small_threads,
                                         sort->planner->tuning->sort_small_words);
    s->large.tile = pfx_choose_pass_tile(sort, sort->planner->tuning->sort_threads,
                                         sort->planner->tuning->sort_words);
    s->whole = pfx_choose_sort_tile(sort->planner, (pfx_sort_needs){0});
    s->small.from_count = s->whole.keys + 1;
    s->small.stop_count = pfx_max(sort->planner->tuning->sort_small_count + 1, s->small.from_count);
    s->large.from_count = s->small.stop_count;
    s->large.may_settle = sort->end_bit - sort->desc->begin_bit == 64;
}

static pfx_place reserve_copy(const steps *s, uint32_t element_bytes) {
    uint64_t capacity = pfx_capacity(s->sort.planner);
    return capacity >= s->small.from_count && element_bytes
               ? pfx_reserve_scratch(s->sort.planner, capacity * element_bytes)
               : PFX_AT(NONE);
}

enum { FIXED_STATE_BYTES = 4 * PFX_SORT_STATE_TILES, TILE_STATE_BYTES = 4 * PFX_SORT_DIGITS };

static void reserve_state(pfx_planner *planner, tier *t) {
    pfx_growth state = {FIXED_STATE_BYTES, TILE_STATE_BYTES, t->tile.keys,
                        .stop_count = t->stop_count};
    t->state = pfx_reserve_cleared(planner, state, t->from_count);
}

static void limit_by_scratch(const steps *s, uint32_t copied_bytes) {
    pfx_planner *planner = s->sort.planner;
    uint64_t small_tiles = pfx_divide_up(s->small.stop_count, s->small.tile.keys);
    uint64_t fixed = 2 * FIXED_STATE_BYTES + small_tiles * TILE_STATE_BYTES;
    uint64_t room = pfx_max(pfx_max_scratch_bytes(planner), fixed) - fixed;
    uint64_t keys = s->large.tile.keys;
    pfx_limit_capacity(planner,
                       pfx_min(room / (keys * copied_bytes + TILE_STATE_BYTES), max_keys) * keys);
}

static void reserve_scratch(steps *s) {
    const pfx_sort_plan *sort = &s->sort;
    bool has_spare = s->passes > 1;
    bool has_second = sort->desc->discard_keys && !sort->desc->lend_input && s->passes > 2;
    limit_by_scratch(s, has_spare * (sort->key_bytes + sort->value_bytes) +
                            has_second * sort->key_bytes);
    reserve_state(sort->planner, &s->small);
    reserve_state(sort->planner, &s->large);
    if (has_spare)
        s->spare = (arrays){reserve_copy(s, sort->key_bytes), reserve_copy(s, sort->value_bytes)};
    if (sort->desc->lend_input)
        s->second_keys = PFX_AT(IN);
    else if (has_second)
        s->second_keys = reserve_copy(s, sort->key_bytes);
}

static void attach_arrays(pfx_step *step, arrays source, arrays destination) {
    pfx_attach(step, "key_source", source.keys);
    pfx_attach(step, "value_source", source.values);
    pfx_attach(step, "key_destination", destination.keys);
    pfx_attach(step, "value_destination", destination.values);
}

static void add_step(const steps *s, const tier *t, pfx_step *step, pfx_grid grid,
                     pfx_condition condition) {
    grid.from_count = t->from_count;
    grid.stop_count = t->stop_count;
    step->condition = condition;
    pfx_attach(step, "state", t->state);
    pfx_add_step(s->sort.planner, step, grid);
}

static void add_passes(steps *s, tier *t, arrays source, pfx_condition condition) {
    uint32_t passes = s->passes + (t->may_settle ? SETTLING_PASSES : 0);
    pfx_grid grid = {t->tile.keys, .max_groups = s->sort.planner->tuning->sort_groups};
    for (uint32_t index = 0; index < passes; index++) {
        arrays destination =
            (passes - index) % 2 ? (arrays){PFX_AT(OUT), PFX_AT(VALUES_OUT)} : s->spare;
        if (s->sort.desc->discard_keys)
            destination.keys = index + 1 == passes ? PFX_AT(NONE)
                               : index % 2         ? s->second_keys
                                                   : s->spare.keys;
        bool may_settle =
            t->may_settle && index >= FIRST_SETTLING_PASS && index <= LAST_SETTLING_PASS;
        for (uint32_t settles = 0; settles <= may_settle; settles++) {
            pfx_step *step = settles ? &s->settle : &t->pass;
            pfx_set_arg(step, "pass_index", index);
            attach_arrays(step, source, destination);
            add_step(s, t, step, settles ? s->settle_grid : grid, condition);
        }
        source = destination;
    }
}

static void add_tier(steps *s, tier *t, arrays input, pfx_condition condition) {
    bool is_done_if_equal = condition == PFX_IF_IN_PLACE && s->sort.desc->values != PFX_INDICES;
    pfx_attach(&s->histogram, "key_source", input.keys);
    add_step(s, t, &s->histogram, s->histogram_grid, condition);
    pfx_set_arg(&s->orders, "passes", s->passes);
    pfx_set_arg(&s->orders, "least_passes", is_done_if_equal ? 0 : 2);
    pfx_set_arg(&s->orders, "may_settle", t->may_settle);
    add_step(s, t, &s->orders, (pfx_grid){0}, condition);
    add_passes(s, t, input, condition);
}

static void add_steps(steps *s, pfx_condition condition) {
    const pfx_sort_desc *desc = s->sort.desc;
    pfx_planner *planner = s->sort.planner;
    /* In place, an input's role has no range, and its data lies in the output's. */
    bool in_place = condition == PFX_IF_IN_PLACE, indices = desc->values == PFX_INDICES;
    arrays input = {PFX_AT(IN), PFX_AT(VALUES_IN)}, output = {PFX_AT(OUT), PFX_AT(VALUES_OUT)};
    s->one_tile.condition = condition;
    attach_arrays(&s->one_tile, input, output);
    pfx_set_arg(&s->one_tile, "in_place", in_place);
    if (pfx_capacity(planner) < s->small.from_count && pfx_count_in_steps(planner)) {
        pfx_attach(&s->one_tile, "count_in", PFX_AT(COUNT_IN));
        pfx_attach(&s->one_tile, "status", PFX_AT(STATUS));
    }
    pfx_add_step(planner, &s->one_tile, (pfx_grid){.stop_count = s->small.from_count});

    if (in_place)
        input = (arrays){desc->discard_keys ? input.keys : output.keys,
                         indices ? input.values : output.values};
    add_tier(s, &s->small, input, condition);
    add_tier(s, &s->large, input, condition);
}

/* Every form is part of every plan, so that a new capacity or bit range compiles nothing. */
static void build_kernels(steps *s) {
    const pfx_sort_plan *sort = &s->sort;
    s->one_tile = pfx_sort_one_tile_kernel(sort, s->whole);
    s->histogram = pfx_sort_histogram_kernel(sort, &s->histogram_grid);
    s->orders = pfx_sort_orders_kernel(sort);
    s->small.pass = pfx_sort_pass_kernel(sort, s->small.tile, false);
    s->large.pass = pfx_sort_pass_kernel(sort, s->large.tile, false);
    if (sort->key_bytes == 8)
        s->settle = pfx_sort_settle_kernel(sort, &s->settle_grid);
    if (pfx_sort_keys_can_be_tags(sort)) {
        pfx_step whole = pfx_sort_pass_kernel(sort, s->large.tile, true);
        if (sort->end_bit - sort->desc->begin_bit == 8 * sort->key_bytes)
            s->large.pass = whole;
    }
}

static pfx_status plan_sort(pfx_planner *planner, const void *descriptor) {
    const pfx_sort_desc *desc = descriptor;
    steps s = {.sort = {.planner = planner, .desc = desc}};
    PFX_TRY(read_desc(desc, &s.sort));
    if (desc->wgsl)
        return pfx_plan_merge_sort(planner, desc, s.sort.value_bytes);
    size_ports(&s.sort);
    choose_tiers(&s);
    /* In place, the first pass must leave the output alone. */
    s.passes = pfx_round_up(pfx_max(s.sort.places, 1), planner->usage.in_place ? 2 : 1);
    reserve_scratch(&s);

    build_kernels(&s);
    add_steps(&s, PFX_IF_APART);
    if (planner->usage.in_place)
        add_steps(&s, PFX_IF_IN_PLACE);
    return PFX_SUCCESS;
}

#define HAS_VALUES .when = {"values", 1 << PFX_VALUES_32 | 1 << PFX_VALUES_64}

static const pfx_port ports[] = {
    {PFX_ARRAY_OUT(IN), PFX_WHEN(lend_input, true)},
    {PFX_ARRAY_IN(IN)},
    {PFX_ARRAY_OUT(OUT), PFX_WHEN(discard_keys, false), .in_place_of = PFX_ROLE_IN},
    {PFX_ARRAY_IN(VALUES_IN), HAS_VALUES},
    {PFX_ARRAY_OUT(VALUES_OUT), HAS_VALUES, .in_place_of = PFX_ROLE_VALUES_IN},
    {PFX_ARRAY_OUT(VALUES_OUT), PFX_WHEN(values, PFX_INDICES)},
    {0},
};

#define OPTIONS(X)                                                                                 \
    X(key, .names = pfx_name_type)                                                                 \
    X(values, .names = name_values)                                                                \
    X(descending)                                                                                  \
    X(wgsl) X(begin_bit) X(end_bit) X(discard_keys) X(lend_input, .is_for_plans = true)            \
        PFX_IN_PLACE_OPTION(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(sort, pfx_sort_desc, OPTIONS, pfx_only_count, ports, .plan = plan_sort);
