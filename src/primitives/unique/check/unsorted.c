/* The cases of unique that sort first. */
#include "check/cases/random.h"
#include "primitives/group/check/keys.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

typedef struct unsorted_spec {
    pfx_marked_spec marked;
    pfx_unique_desc desc;
} unsorted_spec;

static pfx_status plan_unsorted(pfx_checker *checker, const void *unsorted, pfx_plan **plan) {
    const unsorted_spec *spec = unsorted;
    return pfx_plan_marked(checker, &spec->marked, &pfx_unique_declaration, &spec->desc, plan);
}

/* Gives what the output must hold, to be filled in. */
static uint32_t *expect(pfx_attempt *a, bool is_wanted, uint32_t count, pfx_slot *slot) {
    uint32_t *words = pfx_arena_alloc(&a->arena, count * sizeof *words);
    if (is_wanted)
        *slot = (pfx_slot){word, a->capacity, .after = words, .after_count = count};
    return words;
}

static pfx_status attempt_unsorted(pfx_attempt *a, const void *unsorted) {
    const unsorted_spec *spec = unsorted;
    pfx_grouped_keys made;
    PFX_TRY(pfx_make_any_keys(a, spec->desc.type, &made));
    pfx_trial trial = {0};
    pfx_slot *slots = trial.slots;
    slots[PFX_ROLE_IN] = made.keys;
    slots[PFX_ROLE_OUT] = pfx_distinct_keys_slot(a, &made);
    slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &made.groups, 1);
    uint32_t *lengths = expect(a, pfx_choose(a, 'r', 4), made.groups, &slots[PFX_ROLE_LENGTHS]);
    uint32_t *firsts = expect(a, spec->desc.firsts, made.groups, &slots[PFX_ROLE_FIRSTS_OUT]);
    uint32_t *inverse = expect(a, spec->desc.inverse, a->count, &slots[PFX_ROLE_INVERSE_OUT]);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    for (uint32_t group = 0; group < made.groups; group++) {
        lengths[group] = made.offsets[group + 1] - made.offsets[group];
        firsts[group] = made.order[made.offsets[group]];
        for (uint32_t i = made.offsets[group]; i < made.offsets[group + 1]; i++)
            inverse[made.order[i]] = group;
    }
    return pfx_finish_attempt(a, &spec->marked, &pfx_unique_declaration, &spec->desc, &trial);
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, uint32_t longest,
                pfx_unique_desc desc) {
    unsorted_spec spec = {{plan_unsorted, attempt_unsorted, longest, strstr(topic, "packed")},
                          desc};
    spec.desc.unsorted = true;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "unique/%s/unsorted/%s", pfx_type_name(desc.type), topic);
}

void pfx_add_unsorted_unique_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "lengths", 3001, (pfx_unique_desc){PFX_F32, .firsts = true, .inverse = true});

    check.scope = PFX_SCOPE_HARDWARE;
    add(list, check, "packed", 30001, (pfx_unique_desc){PFX_I8, .inverse = true});
    add(list, check, "packed", 30001, (pfx_unique_desc){PFX_F64, .firsts = true});
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", 5003, (pfx_unique_desc){.type = PFX_U64});
    check.run = pfx_check_marked_longest;
    add(list, check, "longest", 3000017,
        (pfx_unique_desc){PFX_U32, .firsts = true, .inverse = true});
}
