/* The reference sorts each row's values, and walks through them and the row's keys together. */
#include "blocks/order/check/keys.h"
#include "core/base/numbers.h"

typedef struct search_spec {
    pfx_marked_spec marked; /* Its `longest` is a multiple of 4, and bounds both inputs. */
    pfx_order_spec order;
    bool upper, is_sorted;
    uint32_t row_length, second_row_length;
} search_spec;

static pfx_search_desc describe(pfx_checker *checker, const search_spec *spec) {
    return (pfx_search_desc){PFX_ORDER_OF(checker, spec->order), .upper = spec->upper,
                             .is_sorted = spec->is_sorted, .row_length = spec->row_length,
                             .second_row_length = spec->second_row_length};
}

static pfx_status plan_search(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_search_desc desc = describe(checker, spec);
    return pfx_plan_marked(checker, spec, &pfx_search_declaration, &desc, plan);
}

static const char *element(pfx_slot slot, uint64_t index) {
    return (const char *)slot.before + index * slot.shape.bytes;
}

static bool goes_before(const search_spec *spec, const char *key, const char *value) {
    return spec->upper ? !pfx_key_precedes(spec->order, value, key)
                       : pfx_key_precedes(spec->order, key, value);
}

static pfx_slot expect_bounds(pfx_attempt *a, const search_spec *spec, pfx_slot values,
                              pfx_slot keys) {
    uint32_t row_length = spec->row_length ? spec->row_length : UINT32_MAX;
    uint64_t length = spec->row_length ? spec->second_row_length : keys.before_count;
    const uint32_t *rising = pfx_order_keys(a, spec->order, values, row_length);
    uint32_t *bounds = pfx_arena_alloc(&a->arena, (a->count + 1ULL) * sizeof *bounds);
    for (uint32_t i = 0, passed = 0; !a->arena.failed && i < a->count; i++) {
        uint64_t first = i / row_length * length;
        if (i % row_length == 0)
            passed = 0;
        while (first + length <= keys.before_count && passed < length &&
               goes_before(spec, element(keys, first + passed), element(values, rising[i])))
            passed++;
        bounds[rising[i]] = passed;
    }
    pfx_slot slot = pfx_output_slot((pfx_footprint){.bytes = 4}, bounds, a->count);
    slot.capacity = a->capacity;
    return slot;
}

/* Keys that are out of order still give bounds that are safe to use. */
static pfx_status try_disorder(pfx_attempt *a, const search_spec *spec, pfx_trial *trial) {
    pfx_slot *out = &trial->slots[PFX_ROLE_OUT];
    uint32_t *bounds = pfx_arena_alloc(&a->arena, (a->capacity + 1ULL) * sizeof *bounds);
    pfx_accept_any(out);
    out->received = bounds;
    PFX_TRY(pfx_run_attempt(a, &spec->marked, trial));
    for (uint32_t i = 0; i < a->count; i++)
        if (bounds[i] > trial->slots[PFX_ROLE_SECOND_IN].before_count)
            return pfx_fail(PFX_ERROR_DRIVER, "bound %u is %u, past the keys", i, bounds[i]);
    return PFX_SUCCESS;
}

static pfx_status attempt_search(pfx_attempt *a, const void *marked) {
    const search_spec *spec = marked;
    uint32_t length = pfx_choose_second_length(a, spec->marked.longest);
    pfx_slot values = pfx_make_keys(a, spec->order, 0, a->count);
    pfx_slot keys = pfx_make_keys(a, spec->order, pfx_choose(a, 'S', 2), length);
    values.capacity = a->capacity;
    if (spec->is_sorted)
        pfx_sort_slot(a, spec->order, &values, UINT32_MAX);
    pfx_sort_slot(a, spec->order, &keys, spec->row_length ? spec->second_row_length : UINT32_MAX);
    pfx_trial trial = {.slots = {[PFX_ROLE_IN] = values,
                                 [PFX_ROLE_SECOND_IN] = keys,
                                 [PFX_ROLE_OUT] = expect_bounds(a, spec, values, keys)}};
    pfx_bind_second_length(a, &trial, spec->marked.longest);
    if (spec->order.is_no_order)
        return try_disorder(a, spec, &trial);
    pfx_search_desc desc = describe(a->checker, spec);
    pfx_status status =
        pfx_finish_attempt(a, &spec->marked, &pfx_search_declaration, &desc, &trial);
    return pfx_during(status, "in %u keys", length);
}

pfx_status pfx_check_random_search(pfx_checker *checker, pfx_dice *dice) {
    search_spec spec = {{plan_search, attempt_search, .packed = pfx_roll(dice, 2)}, .order = {0}};
    spec.marked.longest = pfx_round_up(pfx_roll_capacity(dice, checker), 4);
    spec.order = pfx_roll_order(dice);
    spec.upper = pfx_roll(dice, 2);
    spec.is_sorted = pfx_roll(dice, 2);
    if (pfx_roll(dice, 3) == 0) {
        spec.row_length = 1 + pfx_roll_length(dice, 1000);
        spec.second_row_length = 1 + pfx_roll_length(dice, 1000);
    }
    return pfx_during(pfx_roll_attempts(dice, checker, &spec.marked), "%s",
                      pfx_order_name(&checker->arena, spec.order));
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, search_spec spec) {
    spec.marked.plan = plan_search;
    spec.marked.attempt = attempt_search;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "search/%s/%s/%s", pfx_order_name(&list->arena, spec.order),
                 spec.upper ? "upper" : "lower", topic);
}

#define SPEC(length, ...) ((search_spec){.marked.longest = (length), __VA_ARGS__})
#define SOON_A_TREE "search.tree_count=100"

void pfx_add_search_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths, .tuning = SOON_A_TREE ",grid.limit=10"};
    add(list, check, "tree", SPEC(3000, .order.key = PFX_F32));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "sorted",
        SPEC(10000, .order = {PFX_I64, true}, .upper = true, .is_sorted = true));
    add(list, check, "rows",
        SPEC(1000, .marked.packed = true, .order.key = PFX_BF16, .row_length = 3,
             .second_row_length = 5));
    add(list, check, "sorted",
        SPEC(1000, .order = {.record_words = 1, .is_no_order = true}, .is_sorted = true));
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", SPEC(2000, .order.key = PFX_U8, .upper = true, .is_sorted = true));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_HARDWARE};
    check.tuning = SOON_A_TREE;
    for (pfx_type key = PFX_U32; pfx_type_name(key); key++)
        add(list, check, "plain",
            SPEC(70000, .order = {key, key % 2}, .upper = key / 2 % 2, .is_sorted = key % 3 == 0));
    add(list, check, "tree", SPEC(5000, .order.record_words = 64));
    add(list, check, "tree", SPEC(70000, .order = {PFX_U32, .is_no_order = true}));
    check = (pfx_case){.run = pfx_check_marked_longest, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "longest", SPEC(3000000, .order.key = PFX_U32));
    add(list, check, "many-rows",
        SPEC(2 * 65538, .order.key = PFX_U32, .row_length = 2, .second_row_length = 2));
}
