#include "blocks/order/check/keys.h"
#include "core/base/numbers.h"

typedef struct sort_spec {
    pfx_marked_spec marked;
    pfx_order_spec order;
    pfx_sort_values values;
    bool discard_keys, in_place;
} sort_spec;

static pfx_sort_desc describe(pfx_checker *checker, const sort_spec *spec) {
    return (pfx_sort_desc){PFX_ORDER_OF(checker, spec->order),  .values = spec->values,
                           .discard_keys = spec->discard_keys,  .capacity = spec->marked.longest,
                           .in_place = spec->in_place,          .any_offset = spec->marked.packed,
                           .shared_buffer = spec->marked.packed};
}

static pfx_status plan_sort(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_sort_desc desc = describe(checker, spec);
    return pfx_check_plan(checker, &pfx_sort_declaration, &desc, plan);
}

static void expect_sort(pfx_attempt *a, const sort_spec *spec, pfx_slot *slots) {
    bool in_place = spec->in_place && pfx_choose(a, 'P', 3);
    const uint32_t *indices = pfx_order_keys(a, spec->order, slots[PFX_ROLE_IN], UINT32_MAX);
    pfx_slot *keys = &slots[PFX_ROLE_OUT], *values = &slots[PFX_ROLE_VALUES_OUT];
    if (!spec->discard_keys) {
        *keys = pfx_reordered_slot(a, slots[PFX_ROLE_IN], indices);
        keys->same_as = in_place ? PFX_ROLE_IN : PFX_ROLE_NONE;
    }
    if (spec->values == PFX_INDICES) {
        *values = pfx_output_slot((pfx_footprint){.bytes = 4}, indices, a->count);
        values->capacity = a->capacity;
    } else if (spec->values != PFX_NO_VALUES) {
        *values = pfx_reordered_slot(a, slots[PFX_ROLE_VALUES_IN], indices);
        values->same_as = in_place ? PFX_ROLE_VALUES_IN : PFX_ROLE_NONE;
    }
    if (spec->order.is_no_order) {
        pfx_accept_any(keys);
        pfx_accept_any(values);
    }
}

static pfx_status attempt_sort(pfx_attempt *a, const void *marked) {
    const sort_spec *spec = marked;
    uint32_t value_bytes = spec->values == PFX_VALUES_32   ? 4
                           : spec->values == PFX_VALUES_64 ? 8
                                                           : 0;
    pfx_trial trial = {
        .slots = {[PFX_ROLE_IN] = pfx_make_keys(a, spec->order, 0, a->count),
                  [PFX_ROLE_VALUES_IN] = pfx_make_values(a, value_bytes, 1, a->count)}};
    trial.slots[PFX_ROLE_IN].capacity = trial.slots[PFX_ROLE_VALUES_IN].capacity = a->capacity;
    expect_sort(a, spec, trial.slots);
    if (a->plan)
        return pfx_run_attempt(a, &spec->marked, &trial);

    pfx_arrays arrays;
    pfx_sort_desc desc = describe(a->checker, spec);
    PFX_TRY(pfx_trial_arrays(a, &trial, &arrays));
    PFX_TRY(pfx_sort_arrays(a->checker->device, &desc, &arrays, a->count));
    return pfx_judge_arrays(&trial);
}

pfx_status pfx_check_random_merge_sort(pfx_checker *checker, pfx_dice *dice) {
    sort_spec spec = {{plan_sort, attempt_sort, .packed = pfx_roll(dice, 2)}, .order = {0}};
    spec.marked.longest = pfx_roll_capacity(dice, checker) / 2;
    spec.order.record_words = 1 + pfx_roll(dice, 6);
    spec.order.descending = pfx_roll(dice, 2);
    spec.values = pfx_roll(dice, PFX_INDICES + 1);
    spec.discard_keys = spec.values != PFX_NO_VALUES && pfx_roll(dice, 3) == 0;
    spec.in_place = pfx_roll(dice, 2);
    return pfx_during(pfx_roll_attempts(dice, checker, &spec.marked), "%s",
                      pfx_order_name(&checker->arena, spec.order));
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, sort_spec spec) {
    spec.marked.plan = plan_sort;
    spec.marked.attempt = attempt_sort;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "sort/%s/%s", pfx_order_name(&list->arena, spec.order), topic);
}

#define SPEC(length, words, ...)                                                                   \
    ((sort_spec){.marked.longest = (length), .order.record_words = (words), __VA_ARGS__})

void pfx_add_merge_sort_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths, .tuning = "grid.limit=5"};
    add(list, check, "in-place", SPEC(5000, 1, .values = PFX_VALUES_32, .in_place = true));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "packed",
        SPEC(1000, 6, .marked.packed = true, .order.descending = true, .values = PFX_INDICES,
             .discard_keys = true));
    add(list, check, "values", SPEC(3000, 1, .order.is_no_order = true, .values = PFX_VALUES_64));
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", SPEC(2000, 2, .values = PFX_NO_VALUES));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "plain", SPEC(100000, 1, .in_place = true));
    add(list, check, "indices", SPEC(50000, 4, .values = PFX_INDICES, .in_place = true));
    add(list, check, "values", SPEC(3000, 64, .values = PFX_VALUES_64));
    add(list, check, "plain", SPEC(50000, 4, .order.is_no_order = true));
    check.run = pfx_check_marked_longest;
    add(list, check, "longest", SPEC(3000000, 1, .values = PFX_INDICES));
}
