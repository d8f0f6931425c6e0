#include "check/cases/random.h"
#include "check/references/random.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"
#include "primitives/group/check/keys.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

typedef struct offsets_spec {
    pfx_marked_spec marked;
    pfx_group_offsets_desc desc;
} offsets_spec;

static pfx_status plan_offsets(pfx_checker *checker, const void *offsets, pfx_plan **plan) {
    const offsets_spec *spec = offsets;
    return pfx_plan_marked(checker, &spec->marked, &pfx_group_offsets_declaration, &spec->desc,
                           plan);
}

/* Sorted numbers in the range of bits, with noise around it. The offsets are then counted anew,
 * since a narrow range cannot hold every number. */
static pfx_status make_sorted(pfx_attempt *a, const pfx_group_offsets_desc *desc,
                              pfx_grouped_keys *made) {
    PFX_TRY(pfx_make_bounded_keys(a, PFX_U32, desc->groups, made));
    size_t bytes = pfx_type_bytes(desc->key);
    uint32_t bits = (desc->end_bit ? desc->end_bit : 8 * bytes) - desc->begin_bit;
    uint64_t largest = UINT64_MAX >> (64 - bits);
    const uint32_t *unsorted = made->keys.before;
    char *keys = pfx_new_input(a, bytes, &made->keys);
    if (!keys)
        return PFX_NO_MEMORY;
    uint32_t group = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        uint64_t number = unsorted[made->order[i]];
        number =
            pfx_min(number < desc->groups ? number : largest - largest / 2 + desc->groups, largest);
        uint64_t key = (pfx_random(4, i) & ~(largest << desc->begin_bit)) | number
                                                                                << desc->begin_bit;
        memcpy(keys + i * bytes, &key, bytes);
        while (group <= pfx_min(number, desc->groups))
            made->offsets[group++] = i;
    }
    while (group <= desc->groups)
        made->offsets[group++] = a->count;
    return PFX_SUCCESS;
}

static pfx_status attempt_offsets(pfx_attempt *a, const void *offsets) {
    const offsets_spec *spec = offsets;
    pfx_grouped_keys made;
    PFX_TRY(make_sorted(a, &spec->desc, &made));
    pfx_trial trial = {0};
    trial.slots[PFX_ROLE_IN] = made.keys;
    trial.slots[PFX_ROLE_OFFSETS_OUT] = pfx_output_slot(word, made.offsets, made.groups + 1);
    pfx_expect_strays(a, &made, &trial);
    return pfx_finish_attempt(a, &spec->marked, &pfx_group_offsets_declaration, &spec->desc,
                              &trial);
}

/* Keys in no order give offsets that mean nothing, but that could do no harm. */
static pfx_status check_unsorted(pfx_checker *checker, const void *offsets) {
    const offsets_spec *spec = offsets;
    uint32_t count = spec->marked.longest, groups = spec->desc.groups;
    uint32_t *keys = pfx_arena_alloc(&checker->arena, count * sizeof *keys);
    uint32_t *found = pfx_arena_alloc(&checker->arena, (groups + 1) * sizeof *found);
    if (!keys || !found)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = pfx_random(9, i) % groups << (i % 50 ? 0 : i % 32);
    pfx_trial trial = {.count = count};
    trial.slots[PFX_ROLE_IN] = pfx_input_slot(word, keys, count);
    trial.slots[PFX_ROLE_OFFSETS_OUT] = (pfx_slot){word, groups + 1, .received = found};
    PFX_TRY(plan_offsets(checker, spec, &trial.plan));
    PFX_TRY(pfx_run_trial(checker, &trial));
    for (uint32_t group = 0; group <= groups; group++)
        if (found[group] > count)
            return pfx_fail(PFX_ERROR_DRIVER, "offset %u is %u", group, found[group]);
    return PFX_SUCCESS;
}

static pfx_status check_refusals(pfx_checker *checker, const void *unused) {
    (void)unused;
    static const struct {
        pfx_group_offsets_desc desc;
        const char *words;
    } wrong[] = {{{.groups = 0}, "groups is 0"},
                 {{5, .key = PFX_I32}, "unsigned"},
                 {{5, PFX_U16, .end_bit = 17}, "not a range"},
                 {{5, .begin_bit = 32}, "not a range"}};
    for (size_t i = 0; i < PFX_COUNT(wrong); i++)
        PFX_TRY(pfx_check_refusal(checker, &pfx_group_offsets_declaration, &wrong[i].desc,
                                  wrong[i].words));
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

pfx_status pfx_check_random_group_offsets(pfx_checker *checker, pfx_dice *dice) {
    static const pfx_type types[] = {PFX_U8, PFX_U16, PFX_U32, PFX_U64};
    offsets_spec spec = {
        .marked = {plan_offsets, attempt_offsets, pfx_roll_capacity(dice, checker)}};
    spec.marked.packed = pfx_roll(dice, 2);
    spec.desc.groups = 1 + pfx_roll_length(dice, checker->on_hardware ? 1 << 20 : 5000);
    spec.desc.key = types[pfx_roll(dice, PFX_COUNT(types))];
    spec.desc.end_bit = 1 + pfx_roll(dice, 8 * pfx_type_bytes(spec.desc.key));
    spec.desc.begin_bit = pfx_roll(dice, spec.desc.end_bit);
    return pfx_roll_attempts(dice, checker, &spec.marked);
}

static void add(pfx_case_list *list, pfx_case check, const char *topic,
                pfx_group_offsets_desc desc) {
    offsets_spec spec = {{plan_offsets, attempt_offsets, 3001, strstr(topic, "packed")}, desc};
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "group-offsets/%s/%s", pfx_type_name(desc.key), topic);
}

void pfx_add_group_offsets_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "top-half", (pfx_group_offsets_desc){8160, PFX_U64, .begin_bit = 32});
    add(list, check, "across-words", (pfx_group_offsets_desc){50, PFX_U64, 29, .end_bit = 63});
    check.tuning = "grid.limit=4";
    add(list, check, "few-bits/packed", (pfx_group_offsets_desc){1300, PFX_U16, 3, .end_bit = 12});
    check = (pfx_case){.run = pfx_check_marked_on_host, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "host", (pfx_group_offsets_desc){700, .key = PFX_U32});
    check.run = check_unsorted;
    add(list, check, "unsorted", (pfx_group_offsets_desc){1 << 19, .key = PFX_U32});
    check.run = check_refusals;
    add(list, check, "refusals", (pfx_group_offsets_desc){0});
}
