/* The reference of a merge is a stable sort of its two inputs, one after the other. */
#include "blocks/order/check/keys.h"
#include "core/base/numbers.h"

#include <string.h>

typedef struct merge_spec {
    pfx_marked_spec marked; /* Its `longest` is a multiple of 4, and bounds both inputs. */
    pfx_order_spec order;
    uint32_t value_bytes;
    bool indices;
} merge_spec;

static pfx_merge_desc describe(pfx_checker *checker, const merge_spec *spec) {
    return (pfx_merge_desc){PFX_ORDER_OF(checker, spec->order), .value_bytes = spec->value_bytes,
                            .indices = spec->indices};
}

static pfx_status plan_merge(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_merge_desc desc = describe(checker, spec);
    return pfx_plan_marked(checker, spec, &pfx_merge_declaration, &desc, plan);
}

static pfx_slot join(pfx_attempt *a, pfx_slot first, pfx_slot second) {
    size_t bytes = first.shape.bytes, count = first.before_count + second.before_count;
    char *both = pfx_arena_alloc(&a->arena, count * bytes + 1);
    if (!a->arena.failed) {
        memcpy(both, first.before, first.before_count * bytes);
        memcpy(both + first.before_count * bytes, second.before, second.before_count * bytes);
    }
    pfx_slot joined = pfx_input_slot(first.shape, both, count);
    joined.capacity = first.capacity + second.capacity;
    return joined;
}

static void expect_merge(pfx_attempt *a, const merge_spec *spec, pfx_slot *slots) {
    pfx_slot keys = join(a, slots[PFX_ROLE_IN], slots[PFX_ROLE_SECOND_IN]);
    const uint32_t *indices = pfx_order_keys(a, spec->order, keys, UINT32_MAX);
    slots[PFX_ROLE_OUT] = pfx_reordered_slot(a, keys, indices);
    if (spec->value_bytes)
        slots[PFX_ROLE_VALUES_OUT] = pfx_reordered_slot(
            a, join(a, slots[PFX_ROLE_VALUES_IN], slots[PFX_ROLE_SECOND_VALUES_IN]), indices);
    if (spec->indices) {
        slots[PFX_ROLE_VALUES_OUT] =
            pfx_output_slot((pfx_footprint){.bytes = 4}, indices, keys.before_count);
        slots[PFX_ROLE_VALUES_OUT].capacity = keys.capacity;
    }
    if (spec->order.is_no_order) {
        pfx_accept_any(&slots[PFX_ROLE_OUT]);
        pfx_accept_any(&slots[PFX_ROLE_VALUES_OUT]);
    }
}

static pfx_status attempt_merge(pfx_attempt *a, const void *marked) {
    const merge_spec *spec = marked;
    uint32_t length = pfx_choose_second_length(a, spec->marked.longest);
    pfx_trial trial = {.slots = {[PFX_ROLE_IN] = pfx_make_keys(a, spec->order, 0, a->count),
                                 [PFX_ROLE_SECOND_IN] = pfx_make_keys(a, spec->order, 1, length)}};
    pfx_slot *slots = trial.slots;
    pfx_sort_slot(a, spec->order, &slots[PFX_ROLE_IN], UINT32_MAX);
    pfx_sort_slot(a, spec->order, &slots[PFX_ROLE_SECOND_IN], UINT32_MAX);
    slots[PFX_ROLE_VALUES_IN] = pfx_make_values(a, spec->value_bytes, 2, a->count);
    slots[PFX_ROLE_SECOND_VALUES_IN] = pfx_make_values(a, spec->value_bytes, 3, length);
    slots[PFX_ROLE_IN].capacity = slots[PFX_ROLE_VALUES_IN].capacity = a->capacity;
    slots[PFX_ROLE_SECOND_VALUES_IN].capacity =
        pfx_bind_second_length(a, &trial, spec->marked.longest);
    expect_merge(a, spec, slots);
    pfx_merge_desc desc = describe(a->checker, spec);
    pfx_status status = pfx_finish_attempt(a, &spec->marked, &pfx_merge_declaration, &desc, &trial);
    return pfx_during(status, "with %u more", length);
}

static uint32_t roll_value_bytes(pfx_dice *dice) {
    static const uint32_t sizes[] = {0, 0, 1, 2, 4, 8, 12, 40};
    return sizes[pfx_roll(dice, PFX_COUNT(sizes))];
}

pfx_status pfx_check_random_merge(pfx_checker *checker, pfx_dice *dice) {
    merge_spec spec = {{plan_merge, attempt_merge, .packed = pfx_roll(dice, 2)}, .order = {0}};
    spec.marked.longest = pfx_round_up(pfx_roll_capacity(dice, checker) / 2, 4);
    spec.order = pfx_roll_order(dice);
    spec.value_bytes = roll_value_bytes(dice);
    spec.indices = !spec.value_bytes && pfx_roll(dice, 2);
    return pfx_during(pfx_roll_attempts(dice, checker, &spec.marked), "%s",
                      pfx_order_name(&checker->arena, spec.order));
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, merge_spec spec) {
    spec.marked.plan = plan_merge;
    spec.marked.attempt = attempt_merge;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "merge/%s/%s", pfx_order_name(&list->arena, spec.order), topic);
}

#define SPEC(length, ...) ((merge_spec){.marked.longest = (length), __VA_ARGS__})

void pfx_add_merge_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths, .tuning = "grid.limit=3"};
    add(list, check, "indices", SPEC(3000, .order = {PFX_F32, true}, .indices = true));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "packed",
        SPEC(1000, .marked.packed = true, .order.key = PFX_I8, .value_bytes = 2));
    add(list, check, "values", SPEC(1000, .order.record_words = 3, .value_bytes = 256));
    add(list, check, "values",
        SPEC(1000, .order = {.record_words = 1, .is_no_order = true}, .value_bytes = 4));
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", SPEC(2000, .order.key = PFX_F64, .value_bytes = 4));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_HARDWARE};
    for (pfx_type key = PFX_U32; pfx_type_name(key); key++)
        add(list, check, "plain", SPEC(40000, .order = {key, key % 2}, .value_bytes = key % 3 * 4));
    add(list, check, "indices", SPEC(5000, .order.record_words = 64, .indices = true));
    add(list, check, "plain", SPEC(40000, .order = {PFX_U32, .is_no_order = true}));
    check.run = pfx_check_marked_longest;
    add(list, check, "longest", SPEC(3000000, .order.key = PFX_U32, .value_bytes = 4));
}
