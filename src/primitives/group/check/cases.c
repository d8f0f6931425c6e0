#include "check/cases/random.h"
#include "primitives/group/check/keys.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

/* Undoes `disguise`, with all that a function may read. */
static const char unmask[] = "@group(0) @binding(0) var<uniform> factor: u32;\n"
                             "fn key(x: vec3u, index: u32) -> u32 {\n"
                             "    return x.x + x.z - factor * index;\n"
                             "}\n";
static const uint32_t factor = 77;

typedef struct group_spec {
    pfx_marked_spec marked;
    pfx_group_desc desc;
} group_spec;

static pfx_status plan_group(pfx_checker *checker, const void *group, pfx_plan **plan) {
    const group_spec *spec = group;
    return pfx_plan_marked(checker, &spec->marked, &pfx_group_declaration, &spec->desc, plan);
}

static void disguise(pfx_attempt *a, pfx_trial *trial) {
    const uint32_t *keys = trial->slots[PFX_ROLE_IN].before;
    uint32_t(*elements)[4] = (uint32_t(*)[4])pfx_new_input(a, 16, &trial->slots[PFX_ROLE_IN]);
    for (uint32_t i = 0; elements && i < a->count; i++) {
        elements[i][0] = keys[i] - i;
        elements[i][2] = i + factor * (a->first_index + i);
    }
    trial->slots[PFX_ROLE_PARAMS] = pfx_input_slot(word, &factor, 1);
}

static pfx_status attempt_group(pfx_attempt *a, const void *group) {
    const group_spec *spec = group;
    pfx_grouped_keys made;
    PFX_TRY(pfx_make_bounded_keys(a, spec->desc.key, spec->desc.groups, &made));
    pfx_trial trial = {0};
    trial.slots[PFX_ROLE_IN] = made.keys;
    trial.slots[PFX_ROLE_OUT] = pfx_output_slot(word, made.order, a->count);
    trial.slots[PFX_ROLE_OUT].capacity = a->capacity;
    trial.slots[PFX_ROLE_OFFSETS_OUT] = pfx_output_slot(word, made.offsets, made.groups + 1);
    pfx_expect_strays(a, &made, &trial);
    if (spec->desc.wgsl)
        disguise(a, &trial);
    return pfx_finish_attempt(a, &spec->marked, &pfx_group_declaration, &spec->desc, &trial);
}

/* ---- The cases ---- */

pfx_status pfx_check_random_group(pfx_checker *checker, pfx_dice *dice) {
    static const pfx_type types[] = {PFX_U32, PFX_I32, PFX_U64, PFX_I64,
                                     PFX_U16, PFX_I16, PFX_U8,  PFX_I8};
    group_spec spec = {.marked = {plan_group, attempt_group, pfx_roll_capacity(dice, checker)}};
    spec.desc.key = types[pfx_roll(dice, sizeof types / sizeof *types)];
    spec.desc.groups = 1 + pfx_roll_length(dice, checker->on_hardware ? 1 << 20 : 5000);
    spec.marked.packed = pfx_roll(dice, 2);
    if (spec.desc.key == PFX_U32 && !spec.marked.packed && pfx_roll(dice, 2))
        spec.desc.wgsl = unmask;
    return pfx_roll_attempts(dice, checker, &spec.marked);
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, uint32_t longest,
                pfx_group_desc desc) {
    group_spec spec = {{plan_group, attempt_group, longest, strstr(topic, "packed")}, desc};
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "group/%s/%u/%s", desc.wgsl ? "function" : pfx_type_name(desc.key),
                 desc.groups, topic);
}

void pfx_add_group_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "lengths", 3001, (pfx_group_desc){256, .key = PFX_U32});
    add(list, check, "lengths", 9001, (pfx_group_desc){511, .key = PFX_I32});
    add(list, check, "lengths", 1100, (pfx_group_desc){5000, .wgsl = unmask});
    check.tuning = "group.chunks=3,sort.scramble=1";
    add(list, check, "few-chunks/packed", 2500, (pfx_group_desc){100, .key = PFX_I8});
    check.tuning = NULL;
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", 1100, (pfx_group_desc){1, .key = PFX_I64});

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "lengths", 300007, (pfx_group_desc){64, .key = PFX_I32});
    add(list, check, "packed", 30001, (pfx_group_desc){200, .key = PFX_I8});
    add(list, check, "packed", 30001, (pfx_group_desc){1 << 16, .key = PFX_U16});
    check.run = pfx_check_marked_longest;
    add(list, check, "longest", 5000011, (pfx_group_desc){1 << 21, .key = PFX_U32});
    add(list, check, "longest", 2000003, (pfx_group_desc){1 << 24, .key = PFX_I32});
    add(list, check, "longest", 5000011, (pfx_group_desc){1000, .key = PFX_U32});
}
