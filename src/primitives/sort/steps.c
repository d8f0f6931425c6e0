/* Lists a sort's steps. What fits a workgroup is sorted there, and a few such parts of an array
 * are interleaved. The rest takes a histogram of all
 * digits, the passes' orders, and a pass for each place of up to 8 bits. Which passes have work to
 * do is decided on the GPU, so all are listed. */
#include "primitives/sort/sort.h"

typedef pfx_sort_arrays_at arrays;

/* The bits of `in_place` in sort::finish. */
enum { KEYS_IN_PLACE = 1, VALUES_IN_PLACE = 2 };

enum {
    MOST_STARTS_BYTES = 4 + (4 << 16),
    MOST_RUNS = 64,      /* That are interleaved. */
    UNITS_PER_GROUP = 4, /* Of sort::steer. */
};

/* Small tiles keep a short sort quick, and large ones make a long sort's stores efficient. A tier
 * is one of the two, for the counts from `from_count` up to `stop_count`, or without end for 0. */
typedef struct tier {
    pfx_sort_tile tile;
    uint32_t from_count, stop_count;
    uint32_t unit_keys;     /* For each unit of the state. */
    uint32_t bucket_places; /* The passes that may sort by bucket. */
    bool recounts;          /* See sort::recount. */
    pfx_sort_kernel pass;
} tier;

typedef struct steps {
    pfx_sort_plan *sort;
    pfx_sort_kernel make_keys, compare, finish, interleave, steer, histogram;
    pfx_place state, starts;

    /* Of the steps that are being added. */
    pfx_condition condition;
    uint32_t counting;
    arrays input; /* Where the unsorted keys and values lie. */
} steps;

static bool is_same(pfx_place left, pfx_place right) {
    return left.home == right.home && left.offset == right.offset;
}

static bool takes_sample(const pfx_sort_plan *sort) {
    return sort->estimates && sort->places >= PFX_SORT_SAMPLED_PLACES;
}

/* A short sort has many workgroups for its keys, and must not be what limits the capacity. */
static uint32_t keys_in_runs(const pfx_sort_plan *sort, uint32_t run_keys, uint32_t runs) {
    return pfx_min((uint64_t)run_keys * pfx_min(pfx_max(runs, 1), MOST_RUNS),
                   pfx_max_groups(sort->planner) * PFX_SORT_COMPARED_KEYS);
}

static uint32_t compared_keys(const pfx_sort_plan *sort) {
    return keys_in_runs(sort, pfx_sort_compared_run(sort), sort->planner->tuning->sort_few_runs);
}

/* The most that need no passes. */
static uint32_t few_keys(const pfx_sort_plan *sort) {
    uint32_t tiled = keys_in_runs(sort, sort->finished.keys, sort->planner->tuning->sort_few_tiles);
    return sort->by_lines ? sort->finished.keys : pfx_max(tiled, compared_keys(sort));
}

/* ---- Scratch ---- */

static uint64_t state_bytes(const pfx_sort_plan *sort, const tier *t) {
    uint64_t most = pfx_capacity(sort->planner);
    if (most < t->from_count)
        return 0;
    most = t->stop_count ? pfx_min(most, t->stop_count - 1) : most;
    return 4 * (pfx_sort_state_fixed(sort) +
                pfx_divide_up(most, t->unit_keys) * pfx_sort_state_unit(sort));
}

static uint64_t starts_bytes(const pfx_sort_plan *sort, const tier *t) {
    bool is_used = t->bucket_places && pfx_capacity(sort->planner) >= t->from_count;
    return is_used ? 4 + (UINT64_C(4) << 8 * t->bucket_places) : 0;
}

/* `small` may be `large`. `copied_bytes` are needed for each key. */
static void limit_by_scratch(const pfx_sort_plan *sort, const tier *small, const tier *large,
                             uint32_t copied_bytes) {
    pfx_planner *planner = sort->planner;
    uint64_t unit = 4ULL * pfx_sort_state_unit(sort);
    uint64_t fixed = 4ULL * pfx_sort_state_fixed(sort) + MOST_STARTS_BYTES +
                     pfx_divide_up(small->stop_count, small->unit_keys) * unit;
    if (sort->passes == 1)
        fixed += (uint64_t)few_keys(sort) * (sort->key_bytes + sort->value_bytes);
    uint64_t room = pfx_max(pfx_max_scratch_bytes(planner), fixed) - fixed;
    uint64_t units = pfx_min(room / ((uint64_t)large->unit_keys * copied_bytes + unit),
                             (pfx_max(pfx_max_view_bytes(planner), fixed) - fixed) / unit);
    pfx_limit_capacity(planner, units * large->unit_keys);
}

static void reserve_scratch(steps *s, const tier *small, const tier *large) {
    pfx_sort_plan *sort = s->sort;
    pfx_planner *planner = sort->planner;
    const pfx_sort_desc *desc = sort->desc;
    bool has_spare = sort->passes > 1;
    bool has_second =
        desc->discard_keys && !desc->lend_input && (sort->passes > 2 || sort->key_function);
    limit_by_scratch(sort, small, large,
                     has_spare * (sort->key_bytes + sort->value_bytes) +
                         has_second * sort->key_bytes + pfx_sort_gather_bytes(sort));
    pfx_reserve_sort_order(sort);

    uint64_t capacity = pfx_capacity(planner);
    uint64_t passed = capacity >= small->from_count ? capacity : 0;
    s->state =
        pfx_reserve_scratch(planner, pfx_max(state_bytes(sort, small), state_bytes(sort, large)));
    s->starts =
        pfx_reserve_scratch(planner, pfx_max(starts_bytes(sort, small), starts_bytes(sort, large)));
    uint64_t spared = has_spare ? passed : 0;
    if (!sort->by_lines)
        spared = pfx_max(spared, pfx_min(capacity, few_keys(sort)));
    sort->spare.keys = pfx_reserve_scratch(planner, spared * sort->key_bytes);
    if (sort->value_bytes)
        sort->spare.values = pfx_reserve_scratch(planner, spared * sort->value_bytes);
    if (desc->discard_keys)
        sort->output.keys = desc->lend_input ? PFX_AT(IN) : PFX_AT(NONE);
    if (has_second)
        sort->output.keys = pfx_reserve_scratch(planner, (sort->key_function ? capacity : passed) *
                                                             sort->key_bytes);
}

/* ---- Steps ---- */

static void attach_arrays(pfx_step *step, arrays source, arrays destination) {
    pfx_attach(step, "key_source", source.keys);
    pfx_attach(step, "value_source", source.values);
    pfx_attach(step, "key_destination", destination.keys);
    pfx_attach(step, "value_destination", destination.values);
}

static arrays results(const pfx_sort_plan *sort) {
    return (arrays){sort->desc->discard_keys ? PFX_AT(NONE) : PFX_AT(OUT), sort->output.values};
}

static void add_step(const steps *s, pfx_sort_kernel kernel, uint32_t from_count,
                     uint32_t stop_count) {
    kernel.grid.from_count = from_count;
    kernel.grid.stop_count = stop_count;
    kernel.step.condition = s->condition;
    pfx_add_step(s->sort->planner, &kernel.step, kernel.grid);
}

static void add_to_tier(const steps *s, const tier *t, pfx_sort_kernel kernel) {
    pfx_attach(&kernel.step, "state", s->state);
    pfx_set_arg(&kernel.step, "unit_keys", t->unit_keys);
    add_step(s, kernel, t->from_count, t->stop_count);
}

/* What lies in the results already is not bound twice. */
static pfx_sort_kernel finish_between(const steps *s, arrays source, arrays destination) {
    pfx_sort_kernel finish = s->finish;
    bool keys = is_same(source.keys, destination.keys);
    bool values = is_same(source.values, destination.values);
    attach_arrays(
        &finish.step,
        (arrays){keys ? PFX_AT(NONE) : source.keys, values ? PFX_AT(NONE) : source.values},
        destination);
    pfx_set_arg(&finish.step, "in_place", keys * KEYS_IN_PLACE | values * VALUES_IN_PLACE);
    return finish;
}

static void add_steer(const steps *s, const tier *t, uint32_t task, pfx_place keys) {
    const pfx_sort_plan *sort = s->sort;
    pfx_sort_kernel steer = s->steer;
    bool keys_stay = is_same(s->input.keys, results(sort).keys);
    bool values_stay = sort->value_bytes && is_same(s->input.values, sort->output.values);
    bool is_done_if_equal = (keys_stay || sort->desc->discard_keys) && !sort->by_lines &&
                            (values_stay || !sort->value_bytes);
    pfx_set_arg(&steer.step, "task", task);
    pfx_set_arg(&steer.step, "counting", s->counting);
    pfx_set_arg(&steer.step, "bucket_places", t->bucket_places);
    pfx_set_arg(&steer.step, "least_passes", is_done_if_equal ? 0 : pfx_min(sort->passes, 2));
    if (sort->estimates) {
        pfx_set_arg(&steer.step, "may_reverse", !keys_stay && !values_stay);
        pfx_attach(&steer.step, "starts", s->starts);
        pfx_attach(&steer.step, "key_source", keys);
    }
    if (task == PFX_SORT_BOUND) {
        steer.grid.max_groups = PFX_SORT_DIGITS;
    } else if ((task == PFX_SORT_OPEN) != sort->by_lines) {
        steer.grid.per_group = UNITS_PER_GROUP * t->unit_keys;
        steer.grid.extra_groups = task == PFX_SORT_OPEN && takes_sample(sort);
    } else {
        steer.grid.max_groups = 1;
    }
    add_to_tier(s, t, steer);
}

static void add_histogram(const steps *s, const tier *t) {
    const pfx_sort_plan *sort = s->sort;
    pfx_sort_kernel histogram = s->histogram;
    if (sort->key_function && !sort->by_lines) {
        pfx_attach(&histogram.step, "key_destination", s->input.keys);
    } else if (sort->estimates) {
        /* It moves what is sorted already, unless that is where it should be. */
        arrays source = s->input, destination = results(sort);
        if (is_same(source.keys, destination.keys))
            destination.keys = PFX_AT(NONE);
        if (is_same(source.values, destination.values))
            source.values = destination.values = PFX_AT(NONE);
        attach_arrays(&histogram.step, source, destination);
    } else {
        pfx_attach(&histogram.step, "key_source", s->input.keys);
    }
    pfx_set_arg(&histogram.step, "bucket_places", t->bucket_places);
    pfx_set_arg(&histogram.step, "counting", s->counting);
    pfx_set_arg(&histogram.step, "pass_tile", t->tile.keys);
    add_to_tier(s, t, histogram);
}

/* Keys that are discarded begin in the spare, since their other array may be the input. */
static arrays destination_of(const pfx_sort_plan *sort, uint32_t index, uint32_t passes) {
    arrays destination = (passes - index) % 2 ? sort->output : sort->spare;
    if (sort->desc->discard_keys)
        destination.keys = index + 1 == passes ? PFX_AT(NONE)
                           : index % 2         ? sort->output.keys
                                               : sort->spare.keys;
    return destination;
}

static void add_recount(steps s, const tier *t, uint32_t counting, arrays source) {
    if (!t->recounts)
        return;
    s.counting = counting;
    s.input = source;
    add_histogram(&s, t);
    add_steer(&s, t, PFX_SORT_ORDER, PFX_AT(NONE));
}

/* Two passes by bucket may prove useless, and then all the others follow. */
static void add_passes(const steps *s, const tier *t) {
    uint32_t passes = s->sort->passes + (t->bucket_places == 2 ? 2 : 0);
    arrays source = s->input;
    add_histogram(s, t);
    add_steer(s, t, PFX_SORT_ORDER, PFX_AT(NONE));
    add_recount(*s, t, PFX_SORT_IF_REFUTED, source);
    for (uint32_t index = 0; index < passes; index++) {
        pfx_sort_kernel pass = t->pass;
        arrays destination = destination_of(s->sort, index, passes);
        pfx_set_arg(&pass.step, "pass_index", index);
        pfx_set_arg(&pass.step, "follows_buckets", t->bucket_places && index >= t->bucket_places);
        attach_arrays(&pass.step, source, destination);
        add_to_tier(s, t, pass);
        if (index == 1 && t->bucket_places == 2)
            add_steer(s, t, PFX_SORT_BOUND, source.keys);
        if (index + 1 == t->bucket_places) {
            pfx_sort_kernel finish = finish_between(s, destination, results(s->sort));
            pfx_attach(&finish.step, "starts", s->starts);
            pfx_set_arg(&finish.step, "bucket_places", t->bucket_places);
            add_step(s, finish, t->from_count, t->stop_count);
            add_recount(*s, t, PFX_SORT_IF_FOOLED, destination);
        }
        source = destination;
    }
}

/* False if the plan has no steps under this condition. In place, an input's role has no range, and
 * its data lies in the output's. So do the keys that the caller's WGSL makes. */
static bool begin_steps(steps *s, pfx_condition condition) {
    const pfx_sort_plan *sort = s->sort;
    bool in_place = condition == PFX_IF_IN_PLACE;
    bool keys_moved = sort->key_function || (in_place && !sort->desc->discard_keys);
    s->condition = condition;
    s->input.keys = keys_moved ? sort->output.keys : PFX_AT(IN);
    s->input.values = sort->has_indices || !sort->value_bytes ? PFX_AT(NONE)
                      : in_place                              ? PFX_AT(VALUES_OUT)
                                                              : PFX_AT(VALUES_IN);
    return !in_place || sort->planner->usage.in_place;
}

/* Every kernel is part of every plan, so that a new capacity, shape or bit range compiles nothing.
 */
static void build_kernels(steps *s) {
    const pfx_sort_plan *sort = s->sort;
    s->finish = pfx_sort_finish_kernel(sort);
    s->steer = pfx_sort_steer_kernel(sort);
    s->histogram = pfx_sort_histogram_kernel(sort);
    if (!sort->key_function)
        return;
    s->make_keys = pfx_sort_make_keys_kernel(sort);
    pfx_attach(&s->make_keys.step, "key_destination", sort->output.keys);
}

/* ---- A whole array ---- */

/* Where no other steps serve the plan, these read a count on the GPU for themselves. */
static void add_short_step(const steps *s, pfx_sort_kernel kernel, uint32_t from_count,
                           uint32_t stop_count) {
    const pfx_sort_plan *sort = s->sort;
    if (pfx_capacity(sort->planner) <= compared_keys(sort) && !sort->key_function &&
        !sort->gathered_bytes && pfx_count_in_steps(sort->planner)) {
        pfx_attach(&kernel.step, "count_in", PFX_AT(COUNT_IN));
        pfx_attach(&kernel.step, "status", PFX_AT(STATUS));
    }
    add_step(s, kernel, from_count, stop_count);
}

static void add_interleave(const steps *s, uint32_t run_keys, uint32_t from_count,
                           uint32_t stop_count) {
    pfx_sort_kernel interleave = s->interleave;
    attach_arrays(&interleave.step, s->sort->spare, results(s->sort));
    pfx_set_arg(&interleave.step, "run_keys", run_keys);
    add_short_step(s, interleave, from_count, stop_count);
}

/* A single run can go straight to the results, unless other workgroups are reading it there. */
static void add_few_runs(const steps *s) {
    const pfx_sort_plan *sort = s->sort;
    uint32_t run_keys = pfx_sort_compared_run(sort), from_count = 0;
    pfx_sort_kernel compare = s->compare;
    if (s->condition == PFX_IF_APART && !is_same(s->input.keys, results(sort).keys)) {
        from_count = keys_in_runs(sort, run_keys, 1) + 1;
        attach_arrays(&compare.step, s->input, results(sort));
        add_short_step(s, compare, 0, from_count);
    }
    attach_arrays(&compare.step, s->input, sort->spare);
    add_short_step(s, compare, from_count, compared_keys(sort) + 1);
    add_interleave(s, run_keys, from_count, compared_keys(sort) + 1);
}

static void add_few_tiles(const steps *s) {
    const pfx_sort_plan *sort = s->sort;
    pfx_sort_kernel finish = finish_between(s, s->input, sort->spare);
    finish.grid = (pfx_grid){.per_group = sort->finished.keys};
    pfx_attach(&finish.step, "starts", PFX_AT(NONE));
    pfx_set_arg(&finish.step, "bucket_places", 0);
    add_step(s, finish, compared_keys(sort) + 1, few_keys(sort) + 1);
    add_interleave(s, sort->finished.keys, compared_keys(sort) + 1, few_keys(sort) + 1);
}

static tier choose_tier(const pfx_sort_plan *sort, bool is_large) {
    const pfx_tuning *tuning = sort->planner->tuning;
    uint32_t least = few_keys(sort) + 1;
    uint32_t least_large = pfx_max(tuning->sort_small_count + 1ULL, least);
    tier t = {.tile = is_large
                          ? pfx_choose_pass_tile(sort, tuning->sort_threads, tuning->sort_words)
                          : pfx_choose_pass_tile(sort, tuning->sort_small_threads,
                                                 tuning->sort_small_words),
              .from_count = is_large ? least_large : least,
              .stop_count = is_large || sort->by_lines ? 0 : least_large};
    t.unit_keys = sort->by_lines ? pfx_min(t.tile.keys, sort->finished.keys) : t.tile.keys;
    if (takes_sample(sort))
        t.bucket_places = 1 + is_large;
    t.pass = pfx_sort_pass_kernel(sort, t.tile, false);
    if (is_large && pfx_sort_keys_can_be_tags(sort)) {
        pfx_sort_kernel whole = pfx_sort_pass_kernel(sort, t.tile, true);
        if (sort->end_bit - sort->desc->begin_bit == 8 * sort->key_bytes)
            t.pass = whole;
    }
    return t;
}

/* Wide keys have more places to count, and floats are slower to count. */
static uint32_t least_recounted(const pfx_sort_plan *sort) {
    uint32_t count = sort->planner->tuning->sort_recount_count;
    if (!takes_sample(sort) || sort->key_function)
        return UINT32_MAX;
    return sort->key_bytes == 8 || sort->desc->key == PFX_F32 ? count / 6 : count;
}

void pfx_plan_whole_sort(pfx_sort_plan *sort) {
    steps s = {.sort = sort};
    tier small = choose_tier(sort, false), large = choose_tier(sort, true);
    reserve_scratch(&s, &small, &large);
    /* The large tile has stretches of counts without buckets, with them, and with recounts too. */
    tier tiers[] = {small, large, large, large};
    uint32_t least = sort->key_bytes == 4 ? sort->planner->tuning->sort_bucket_count : 0;
    tiers[1].stop_count = tiers[2].from_count = pfx_max(least, large.from_count);
    tiers[1].bucket_places = 0;
    tiers[2].stop_count = tiers[3].from_count = pfx_max(least_recounted(sort), tiers[2].from_count);
    tiers[3].recounts = true;
    s.compare = pfx_sort_compare_kernel(sort);
    s.interleave = pfx_sort_interleave_kernel(sort);
    build_kernels(&s);
    for (pfx_condition condition = PFX_IF_IN_PLACE; condition <= PFX_IF_APART; condition++) {
        if (!begin_steps(&s, condition))
            continue;
        if (sort->key_function)
            add_step(&s, s.make_keys, 0, small.from_count);
        add_few_runs(&s);
        add_few_tiles(&s);
        for (size_t i = 0; i < PFX_COUNT(tiers); i++) {
            if (tiers[i].from_count == tiers[i].stop_count)
                continue;
            s.counting = tiers[i].recounts ? PFX_SORT_ESTIMATE_FIRST : PFX_SORT_ALL_PLACES;
            add_steer(&s, &tiers[i], PFX_SORT_OPEN, s.input.keys);
            add_passes(&s, &tiers[i]);
        }
    }
}

/* ---- Lines ---- */

void pfx_plan_line_sort(pfx_sort_plan *sort) {
    steps s = {.sort = sort};
    tier t = choose_tier(sort, false);
    if (sort->axis.is_given && sort->axis.length <= sort->finished.keys)
        t.from_count = UINT32_MAX;
    reserve_scratch(&s, &t, &t);
    build_kernels(&s);
    for (pfx_condition condition = PFX_IF_IN_PLACE; condition <= PFX_IF_APART; condition++) {
        if (!begin_steps(&s, condition))
            continue;
        if (sort->key_function)
            add_step(&s, s.make_keys, 0, 0);
        add_steer(&s, &t, PFX_SORT_OPEN, PFX_AT(NONE));
        pfx_sort_kernel finish = finish_between(&s, s.input, results(sort));
        pfx_attach(&finish.step, "state", s.state);
        pfx_set_arg(&finish.step, "unit_keys", t.unit_keys);
        pfx_set_arg(&finish.step, "pass_tile", t.tile.keys);
        add_step(&s, finish, 0, 0);
        add_passes(&s, &t);
    }
}
