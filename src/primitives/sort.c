/* Plans a radix sort: a histogram of all digits, the passes' orders, and a pass for each place of
 * up to 8 bits. The passes go back and forth between scratch and the output, and end there. */
#include "primitives/sort.h"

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
    const pfx_builder *pass;
    pfx_place state;
} tier;

/* See kernels/sort/orders.wgsl. Settling takes the place of pass 3 or 4, and ends by pass 5. */
enum { FIRST_SETTLING_PASS = 3, LAST_SETTLING_PASS = 4, SETTLING_PASSES = 6 };

typedef struct steps {
    pfx_sort_plan sort;
    uint32_t passes;
    tier small, large;
    const pfx_builder *one_tile, *histogram, *orders, *settle;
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

static void add_ports(const pfx_sort_plan *sort) {
    const pfx_sort_desc *desc = sort->desc;
    pfx_port keys = {PFX_PORT_ARRAY, sort->key_bytes, .in_pairs = sort->key_bytes == 8};
    pfx_port values = {PFX_PORT_ARRAY, sort->value_bytes, .in_pairs = sort->value_bytes == 8};
    keys.written = desc->lend_input;
    pfx_add_port(sort->planner, PFX_ROLE_IN, keys);
    if (desc->values == PFX_VALUES_32 || desc->values == PFX_VALUES_64) {
        pfx_add_port(sort->planner, PFX_ROLE_VALUES_IN, values);
        values.in_place_of = PFX_ROLE_VALUES_IN;
    }
    keys.written = values.written = true;
    keys.in_place_of = PFX_ROLE_IN;
    if (!desc->discard_keys)
        pfx_add_port(sort->planner, PFX_ROLE_OUT, keys);
    if (desc->values != PFX_NO_VALUES)
        pfx_add_port(sort->planner, PFX_ROLE_VALUES_OUT, values);
    pfx_limit_capacity(sort->planner, max_keys);
}

static void choose_tiers(steps *s) {
    const pfx_sort_plan *sort = &s->sort;
    const pfx_target *target = sort->planner->target;
    s->small.tile = pfx_choose_sort_tile(sort, pfx_tuned(target, "sort.small_threads"),
                                         pfx_tuned(target, "sort.small_words"));
    s->large.tile = pfx_choose_sort_tile(sort, pfx_tuned(target, "sort.threads"),
                                         pfx_tuned(target, "sort.words"));
    s->small.from_count = s->small.tile.keys + 1;
    s->small.stop_count = pfx_max(pfx_tuned(target, "sort.small_count") + 1, s->small.from_count);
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

static pfx_step *add_step(const steps *s, const pfx_builder *kernel, pfx_grid grid,
                          pfx_condition condition) {
    pfx_step *step = pfx_add_step(kernel, grid);
    step->condition = condition;
    pfx_set_arg(step, "begin_bit", s->sort.desc->begin_bit);
    pfx_set_arg(step, "end_bit", s->sort.end_bit);
    pfx_set_arg(step, "place_bits", s->sort.place_bits);
    pfx_set_arg(step, "places", s->sort.places);
    return step;
}

static void attach_arrays(pfx_step *step, arrays source, arrays destination) {
    pfx_attach(step, "key_source", source.keys);
    pfx_attach(step, "value_source", source.values);
    pfx_attach(step, "key_destination", destination.keys);
    pfx_attach(step, "value_destination", destination.values);
}

static pfx_step *add_tier_step(const steps *s, const tier *t, const pfx_builder *kernel,
                               pfx_grid grid, pfx_condition condition) {
    grid.from_count = t->from_count;
    grid.stop_count = t->stop_count;
    pfx_step *step = add_step(s, kernel, grid, condition);
    pfx_attach(step, "state", t->state);
    return step;
}

static void add_passes(const steps *s, const tier *t, arrays source, pfx_condition condition) {
    uint32_t passes = s->passes + (t->may_settle ? SETTLING_PASSES : 0);
    pfx_grid grid = {t->tile.keys, .max_groups = pfx_tuned(s->sort.planner->target, "sort.groups")};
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
            pfx_step *step = add_tier_step(s, t, settles ? s->settle : t->pass,
                                           settles ? s->settle_grid : grid, condition);
            pfx_set_arg(step, "pass_index", index);
            attach_arrays(step, source, destination);
        }
        source = destination;
    }
}

static void add_tier(const steps *s, const tier *t, arrays input, pfx_condition condition) {
    bool is_done_if_equal = condition == PFX_IF_IN_PLACE && s->sort.desc->values != PFX_INDICES;
    pfx_attach(add_tier_step(s, t, s->histogram, s->histogram_grid, condition), "key_source",
               input.keys);
    pfx_step *step = add_tier_step(s, t, s->orders, (pfx_grid){0}, condition);
    pfx_set_arg(step, "passes", s->passes);
    pfx_set_arg(step, "least_passes", is_done_if_equal ? 0 : 2);
    pfx_set_arg(step, "may_settle", t->may_settle);
    add_passes(s, t, input, condition);
}

static void add_steps(const steps *s, pfx_condition condition) {
    const pfx_sort_desc *desc = s->sort.desc;
    /* In place, an input's role has no range, and its data lies in the output's. */
    bool in_place = condition == PFX_IF_IN_PLACE, indices = desc->values == PFX_INDICES;
    arrays input = {PFX_AT(IN), PFX_AT(VALUES_IN)}, output = {PFX_AT(OUT), PFX_AT(VALUES_OUT)};
    pfx_step *step =
        add_step(s, s->one_tile, (pfx_grid){.stop_count = s->small.from_count}, condition);
    attach_arrays(step, input, output);
    pfx_set_arg(step, "in_place", in_place);
    if (s->sort.planner->program->counts_itself) {
        pfx_attach(step, "count_in", PFX_AT(COUNT_IN));
        pfx_attach(step, "status", PFX_AT(STATUS));
    }

    if (in_place)
        input = (arrays){desc->discard_keys ? input.keys : output.keys,
                         indices ? input.values : output.values};
    add_tier(s, &s->small, input, condition);
    add_tier(s, &s->large, input, condition);
}

/* Every form is part of every plan, so that a new capacity or bit range compiles nothing. */
static void compose_kernels(steps *s) {
    const pfx_sort_plan *sort = &s->sort;
    s->one_tile = pfx_sort_one_tile_kernel(sort, s->small.tile);
    s->histogram = pfx_sort_histogram_kernel(sort, &s->histogram_grid);
    s->orders = pfx_sort_orders_kernel(sort);
    s->small.pass = pfx_sort_pass_kernel(sort, s->small.tile, false);
    s->large.pass = pfx_sort_pass_kernel(sort, s->large.tile, false);
    if (sort->key_bytes == 8)
        s->settle = pfx_sort_settle_kernel(sort, &s->settle_grid);
    if (pfx_sort_keys_can_be_tags(sort)) {
        const pfx_builder *whole = pfx_sort_pass_kernel(sort, s->large.tile, true);
        if (sort->end_bit - sort->desc->begin_bit == 8 * sort->key_bytes)
            s->large.pass = whole;
    }
}

static pfx_status plan_sort(pfx_planner *planner, const void *descriptor) {
    const pfx_sort_desc *desc = descriptor;
    steps s = {.sort = {.planner = planner, .desc = desc}};
    pfx_set_usage(planner, (pfx_usage){desc->capacity, desc->in_place, desc->any_offset,
                                       desc->shared_buffer});
    PFX_TRY(read_desc(desc, &s.sort));
    add_ports(&s.sort);
    choose_tiers(&s);
    planner->program->counts_itself = desc->capacity < s.small.from_count;
    /* In place, the first pass must leave the output alone. */
    s.passes = pfx_round_up(pfx_max(s.sort.places, 1), desc->in_place ? 2 : 1);
    reserve_scratch(&s);

    compose_kernels(&s);
    add_steps(&s, PFX_IF_APART);
    if (desc->in_place)
        add_steps(&s, PFX_IF_IN_PLACE);
    return PFX_SUCCESS;
}

static const pfx_field fields[] = {
    PFX_ENUM_FIELD(pfx_sort_desc, key, pfx_name_type),
    PFX_ENUM_FIELD(pfx_sort_desc, values, name_values),
    PFX_FIELD(pfx_sort_desc, descending, BOOL),
    PFX_FIELD(pfx_sort_desc, begin_bit, U32),
    PFX_FIELD(pfx_sort_desc, end_bit, U32),
    PFX_FIELD(pfx_sort_desc, discard_keys, BOOL),
    PFX_FIELD(pfx_sort_desc, capacity, U64),
    PFX_FIELD(pfx_sort_desc, in_place, BOOL),
    PFX_FIELD(pfx_sort_desc, lend_input, BOOL),
    PFX_FIELD(pfx_sort_desc, any_offset, BOOL),
    PFX_FIELD(pfx_sort_desc, shared_buffer, BOOL),
    {0},
};

const pfx_primitive pfx_sort_primitive = {"sort", sizeof(pfx_sort_desc), fields, plan_sort};
