#include "blocks/order/check/keys.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

typedef struct sort_spec {
    pfx_marked_spec marked;
    pfx_order_spec order;
    pfx_sort_values values;
    uint32_t value_bytes, length;
    bool discard_keys, in_place, by_offsets, has_bad_offsets;
} sort_spec;

static pfx_sort_desc describe(pfx_checker *checker, const sort_spec *spec) {
    return (pfx_sort_desc){PFX_ORDER_OF(checker, spec->order), .values = spec->values,
                           .value_bytes = spec->value_bytes,   .length = spec->length,
                           .by_offsets = spec->by_offsets,     .discard_keys = spec->discard_keys,
                           .in_place = spec->in_place};
}

static pfx_status plan_sort(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_sort_desc desc = describe(checker, spec);
    return pfx_plan_marked(checker, spec, &pfx_sort_declaration, &desc, plan);
}

/* Segments of any length, many of them empty. They may leave keys out at either end. */
static pfx_slot make_offsets(pfx_attempt *a, const sort_spec *spec) {
    uint32_t most = pfx_min(spec->marked.longest, pfx_choose(a, 'm', 3) * a->count), made = 1;
    uint32_t *offsets = pfx_arena_alloc(&a->arena, (most + 1ULL) * sizeof *offsets);
    if (offsets)
        offsets[0] = pfx_choose(a, 'f', 2) * (a->count / 7);
    for (; offsets && made <= most; made++) {
        uint64_t length = pfx_random(a->seed, made) % (2 * a->mean_length + 1);
        if (offsets[made - 1] + length > a->count)
            break;
        offsets[made] = offsets[made - 1] + length;
    }
    return pfx_input_slot((pfx_footprint){.bytes = 4}, offsets, offsets ? made : 0);
}

/* Gives each result's index in the array, and to `nths` that within its row or segment. */
static uint32_t *order_segments(pfx_attempt *a, const sort_spec *spec, const pfx_slot *slots,
                                uint32_t *nths) {
    const pfx_slot *offsets = &slots[PFX_ROLE_OFFSETS];
    uint32_t *indices = pfx_arena_alloc(&a->arena, (a->count + 1ULL) * sizeof *indices);
    for (uint32_t start = 0, segment = 0; !a->arena.failed && start < a->count; segment++) {
        uint32_t end = spec->length ? pfx_min(start + spec->length, a->count) : a->count;
        if (segment < offsets->before_count)
            end = ((const uint32_t *)offsets->before)[segment];
        pfx_slot keys = slots[PFX_ROLE_IN];
        keys.before = (const char *)keys.before + start * keys.shape.bytes;
        keys.before_count = end - start;
        const uint32_t *order = pfx_order_keys(a, spec->order, keys, UINT32_MAX);
        for (uint32_t i = start; order && i < end; i++) {
            nths[i] = order[i - start];
            indices[i] = start + nths[i];
        }
        start = end;
    }
    return indices;
}

static void spoil_offsets(const pfx_attempt *a, pfx_slot *slots) {
    static const uint32_t status = PFX_STATUS_BAD_OFFSETS;
    uint32_t *offsets = (uint32_t *)slots[PFX_ROLE_OFFSETS].before;
    uint32_t length = slots[PFX_ROLE_OFFSETS].before_count, worst = pfx_choose(a, 'w', length);
    for (uint32_t i = 0; i < length; i++)
        offsets[i] = i == worst ? UINT32_MAX : pfx_random(a->seed, i) % (a->count + 9ULL);
    slots[PFX_ROLE_STATUS] = pfx_output_slot((pfx_footprint){.bytes = 4}, &status, 1);
}

static void expect_sort(pfx_attempt *a, const sort_spec *spec, pfx_slot *slots) {
    bool in_place = spec->in_place && pfx_choose(a, 'P', 3);
    uint32_t *nths = pfx_arena_alloc(&a->arena, (a->count + 1ULL) * sizeof *nths);
    const uint32_t *indices = order_segments(a, spec, slots, nths);
    pfx_slot *keys = &slots[PFX_ROLE_OUT], *values = &slots[PFX_ROLE_VALUES_OUT];
    if (!spec->discard_keys) {
        *keys = pfx_reordered_slot(a, slots[PFX_ROLE_IN], indices);
        keys->same_as = in_place ? PFX_ROLE_IN : PFX_ROLE_NONE;
    }
    if (spec->values == PFX_INDICES) {
        *values = pfx_output_slot((pfx_footprint){.bytes = 4}, nths, a->count);
        values->capacity = a->capacity;
    } else if (slots[PFX_ROLE_VALUES_IN].shape.bytes) {
        *values = pfx_reordered_slot(a, slots[PFX_ROLE_VALUES_IN], indices);
        values->same_as = in_place ? PFX_ROLE_VALUES_IN : PFX_ROLE_NONE;
    }
    bool spoils = spec->has_bad_offsets && !a->gpu_count && !a->arena.failed;
    if (spoils)
        spoil_offsets(a, slots);
    if (spec->order.is_no_order || spoils) {
        pfx_accept_any(keys);
        pfx_accept_any(values);
    }
}

static pfx_status attempt_sort(pfx_attempt *a, const void *marked) {
    const sort_spec *spec = marked;
    uint32_t value_bytes = spec->values == PFX_VALUES_32   ? 4
                           : spec->values == PFX_VALUES_64 ? 8
                                                           : spec->value_bytes;
    pfx_trial trial = {
        .slots = {[PFX_ROLE_IN] = pfx_make_keys(a, spec->order, 0, a->count),
                  [PFX_ROLE_VALUES_IN] = pfx_make_values(a, value_bytes, 1, a->count)}};
    trial.slots[PFX_ROLE_IN].capacity = trial.slots[PFX_ROLE_VALUES_IN].capacity = a->capacity;
    if (spec->by_offsets)
        trial.slots[PFX_ROLE_OFFSETS] = make_offsets(a, spec);
    expect_sort(a, spec, trial.slots);
    pfx_sort_desc desc = describe(a->checker, spec);
    return pfx_finish_attempt(a, &spec->marked, &pfx_sort_declaration, &desc, &trial);
}

pfx_status pfx_check_random_merge_sort(pfx_checker *checker, pfx_dice *dice) {
    sort_spec spec = {{plan_sort, attempt_sort, .packed = pfx_roll(dice, 2)}, .order = {0}};
    spec.marked.longest = pfx_roll_capacity(dice, checker) / 2;
    spec.order.record_words = 1 + pfx_roll(dice, 6);
    spec.order.descending = pfx_roll(dice, 2);
    spec.values = pfx_roll(dice, PFX_INDICES + 1);
    spec.discard_keys = spec.values != PFX_NO_VALUES && pfx_roll(dice, 3) == 0;
    spec.in_place = pfx_roll(dice, 2);
    spec.by_offsets = pfx_roll(dice, 3) == 0;
    if (!spec.by_offsets && pfx_roll(dice, 2))
        spec.length = 1 + pfx_roll_length(dice, 5000);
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
    add(list, check, "segments", SPEC(3000, 1, .values = PFX_INDICES, .by_offsets = true));
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", SPEC(2000, 4, .value_bytes = 1, .length = 333));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "plain", SPEC(100000, 1, .in_place = true));
    add(list, check, "packed", SPEC(5000, 4, .marked.packed = true));
    add(list, check, "plain", SPEC(5000, 8, .in_place = true));
    add(list, check, "indices", SPEC(50000, 4, .values = PFX_INDICES, .in_place = true));
    add(list, check, "values", SPEC(3000, 64, .values = PFX_VALUES_64));
    add(list, check, "plain", SPEC(50000, 4, .order.is_no_order = true));
    add(list, check, "rows", SPEC(70000, 1, .value_bytes = 256, .length = 20001, .in_place = true));
    add(list, check, "many-rows", SPEC(2 * 65537, 1, .values = PFX_INDICES, .length = 2));
    add(list, check, "bad-offsets",
        SPEC(20000, 2, .value_bytes = 2, .by_offsets = true, .has_bad_offsets = true));
    check.run = pfx_check_marked_longest;
    add(list, check, "longest", SPEC(3000000, 1, .values = PFX_INDICES));
}
