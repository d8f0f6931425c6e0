#include "check/cases/random.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

typedef struct unique_spec {
    pfx_marked_spec marked;
    pfx_type type;
    bool indices; /* With `firsts` and `inverse`. */
} unique_spec;

static pfx_unique_desc describe(const unique_spec *spec) {
    return (pfx_unique_desc){.type = spec->type, .firsts = spec->indices, .inverse = spec->indices};
}

static pfx_status plan_unique(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_unique_desc desc = describe(spec);
    return pfx_plan_marked(checker, spec, &pfx_unique_declaration, &desc, plan);
}

static pfx_status attempt_unique(pfx_attempt *a, const void *unique) {
    const unique_spec *spec = unique;
    uint8_t *marks = pfx_make_marks(a);
    uint32_t *lengths = pfx_arena_alloc(&a->arena, a->count * sizeof *lengths);
    uint32_t *firsts = pfx_arena_alloc(&a->arena, a->count * sizeof *firsts);
    uint32_t *inverse = pfx_arena_alloc(&a->arena, a->count * sizeof *inverse);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    uint32_t runs = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        marks[i] |= i == 0;
        if (marks[i])
            firsts[runs++] = i;
        lengths[runs - 1]++;
        inverse[i] = runs - 1;
    }

    pfx_trial trial = {0};
    pfx_slot *slots = trial.slots;
    slots[PFX_ROLE_IN] = pfx_keys_slot(a, marks, spec->type);
    slots[PFX_ROLE_OUT] = pfx_picked_slot(a, slots[PFX_ROLE_IN], marks, true);
    slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &runs, 1);
    if (pfx_choose(a, 'r', 4)) {
        slots[PFX_ROLE_LENGTHS] = pfx_output_slot(word, lengths, runs);
        slots[PFX_ROLE_LENGTHS].capacity = a->capacity;
    }
    if (spec->indices) {
        slots[PFX_ROLE_FIRSTS_OUT] = pfx_output_slot(word, firsts, runs);
        slots[PFX_ROLE_INVERSE_OUT] = pfx_output_slot(word, inverse, a->count);
        slots[PFX_ROLE_FIRSTS_OUT].capacity = slots[PFX_ROLE_INVERSE_OUT].capacity = a->capacity;
    }
    pfx_unique_desc desc = describe(spec);
    return pfx_finish_attempt(a, &spec->marked, &pfx_unique_declaration, &desc, &trial);
}

/* ---- The cases ---- */

pfx_status pfx_check_random_unique(pfx_checker *checker, pfx_dice *dice) {
    unique_spec spec = {.marked = {plan_unique, attempt_unique, pfx_roll_capacity(dice, checker)}};
    spec.marked.packed = pfx_roll(dice, 2);
    spec.type = pfx_roll(dice, PFX_BF16 + 1);
    spec.indices = pfx_roll(dice, 2);
    return pfx_roll_attempts(dice, checker, &spec.marked);
}

static void add_unique(pfx_case_list *list, pfx_case check, const char *topic, uint32_t longest,
                       pfx_type type) {
    unique_spec spec = {{plan_unique, attempt_unique, longest, strstr(topic, "packed")},
                        type,
                        strstr(topic, "indices")};
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "unique/%s/%s", pfx_type_name(type), topic);
}

void pfx_add_unique_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths};
    add_unique(list, check, "lengths", 20001, PFX_F32);

    check.scope = PFX_SCOPE_ONE_DEVICE;
    add_unique(list, check, "lengths", 3001, PFX_F64);
    add_unique(list, check, "lengths", 3001, PFX_I64);
    check.tuning = PFX_TINY_TILES ",grid.limit=16,look_back.polls=2,look_back.withhold=3";
    add_unique(list, check, "withheld/indices/packed", 2201, PFX_I16);

    check = (pfx_case){.run = pfx_check_marked_on_host, .scope = PFX_SCOPE_ONE_DEVICE};
    add_unique(list, check, "host", 5003, PFX_F16);

    check = (pfx_case){.run = pfx_check_marked_longest, .scope = PFX_SCOPE_HARDWARE};
    add_unique(list, check, "longest", 10000019, PFX_U32);
    check.run = pfx_check_marked_lengths;
    add_unique(list, check, "packed", 30001, PFX_U8);
    add_unique(list, check, "lengths", 30001, PFX_BF16);
}
