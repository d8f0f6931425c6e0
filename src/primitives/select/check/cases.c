/* Select and partition. */
#include "check/cases/random.h"
#include "check/references/random.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

/* Right only if it gets the element, its index and all three resources. `marks` is by index. */
static const char predicate[] =
    "struct In { index: u32, marked: u32, noise: u32 }\n"
    "struct Rule { salt: u32, first_index: u32 }\n"
    "var<uniform> rule: Rule;\n"
    "var<storage> verdicts: array<u32>;\n"
    "var<storage> salts: array<u32>;\n"
    "fn keep(x: In, index: u32) -> bool {\n"
    "    let own = x.index == index - rule.first_index && rule.salt == salts[0];\n"
    "    return own && verdicts[x.marked] == 1u;\n"
    "}\n";

static const char negative[] = "fn keep(x: i32, index: u32) -> bool { return x < 0; }";

typedef struct select_spec {
    pfx_marked_spec marked;
    pfx_select_desc desc;
} select_spec;

static pfx_status plan_select(pfx_checker *checker, const void *select, pfx_plan **plan) {
    const select_spec *spec = select;
    return pfx_plan_marked(checker, &spec->marked, &pfx_select_declaration, &spec->desc, plan);
}

static pfx_slot make_elements(pfx_attempt *a, const pfx_select_desc *desc, const uint8_t *marks) {
    size_t bytes = desc->element_bytes ? desc->element_bytes : pfx_type_bytes(desc->type);
    bytes = desc->wgsl == predicate ? 12 : bytes;
    pfx_slot slot;
    uint8_t *elements = (uint8_t *)pfx_new_input(a, bytes, &slot);
    for (size_t i = 0; elements && i < a->count * bytes; i++)
        elements[i] = (uint8_t)pfx_random(a->seed, i);
    for (uint32_t i = 0; elements && desc->wgsl && i < a->count; i++) {
        if (desc->wgsl == predicate)
            memcpy(elements + i * bytes, (uint32_t[]){i, marks[i]}, 8);
        else
            elements[i] = elements[i] / 2 + 128 * marks[i];
    }
    return slot;
}

static pfx_slot make_indices(pfx_attempt *a) {
    uint32_t *indices = pfx_arena_alloc(&a->arena, a->count * sizeof *indices);
    for (uint32_t i = 0; indices && i < a->count; i++)
        indices[i] = a->first_index + i;
    return pfx_input_slot(word, indices, a->count);
}

static pfx_status attempt_select(pfx_attempt *a, const void *select) {
    const select_spec *spec = select;
    const pfx_select_desc *desc = &spec->desc;
    const uint8_t *marks = pfx_make_marks(a);
    if (!marks)
        return PFX_NO_MEMORY;
    pfx_trial trial = {0};
    pfx_slot *slots = trial.slots;
    if (desc->wgsl || !desc->indices)
        slots[PFX_ROLE_IN] = make_elements(a, desc, marks);
    const uint32_t rule[] = {77, a->first_index}, verdicts[] = {0, 1};
    if (desc->wgsl == predicate) {
        slots[PFX_ROLE_PARAMS] = pfx_input_slot(word, rule, 2);
        slots[PFX_ROLE_EXTRA_0] = pfx_input_slot(word, verdicts, 2);
        slots[PFX_ROLE_EXTRA_1] = pfx_input_slot(word, rule, 1);
    } else if (!desc->wgsl) {
        slots[PFX_ROLE_FLAGS] = pfx_flags_slot(a, marks, desc->byte_flags);
    }

    pfx_slot source = desc->indices ? make_indices(a) : slots[PFX_ROLE_IN];
    slots[PFX_ROLE_OUT] = pfx_picked_slot(a, source, marks, true);
    if (desc->partition)
        slots[PFX_ROLE_REJECTED] = pfx_picked_slot(a, source, marks, false);
    uint32_t kept = slots[PFX_ROLE_OUT].after_count;
    slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &kept, 1);
    return pfx_finish_attempt(a, &spec->marked, &pfx_select_declaration, desc, &trial);
}

/* ---- The cases ---- */

pfx_status pfx_check_random_select(pfx_checker *checker, pfx_dice *dice) {
    select_spec spec = {.marked = {plan_select, attempt_select, pfx_roll_capacity(dice, checker)}};
    spec.marked.packed = pfx_roll(dice, 2);
    spec.desc.indices = pfx_roll(dice, 3) == 0;
    spec.desc.partition = pfx_roll(dice, 2);
    spec.desc.wgsl = pfx_roll(dice, 4) ? NULL : predicate;
    spec.desc.byte_flags = !spec.desc.wgsl && pfx_roll(dice, 2);
    if (!spec.desc.wgsl && pfx_roll(dice, 2))
        spec.desc.type = pfx_roll(dice, PFX_BF16 + 1);
    else if (!spec.desc.wgsl)
        spec.desc.element_bytes = 4 * pfx_roll_length(dice, PFX_MAX_ELEMENT_BYTES / 4);
    return pfx_roll_attempts(dice, checker, &spec.marked);
}

static void add_select(pfx_case_list *list, pfx_case check, const char *name, uint32_t longest,
                       pfx_select_desc desc) {
    select_spec spec = {{plan_select, attempt_select, longest, strstr(name, "packed")}, desc};
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "select/%s", name);
}

#define DESC(...) ((pfx_select_desc){__VA_ARGS__})

void pfx_add_select_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths};
    add_select(list, check, "flags/partition", 20001, DESC(.partition = true));
    check.tuning = PFX_TINY_TILES ",grid.limit=16,look_back.polls=2,look_back.withhold=3";
    add_select(list, check, "predicate/withheld/packed", 1201, DESC(.wgsl = predicate));

    check.scope = PFX_SCOPE_ONE_DEVICE;
    check.tuning = "tile.words=32";
    add_select(list, check, "byte-flags/indices/full-runs", 9001,
               DESC(.byte_flags = true, .indices = true, .partition = true));
    check.tuning = NULL;
    add_select(list, check, "predicate/indices", 3001, DESC(.wgsl = predicate, .indices = true));
    add_select(list, check, "predicate/i8/packed", 3001,
               DESC(.wgsl = negative, .type = PFX_I8, .partition = true));
    add_select(list, check, "byte-flags/40-bytes", 1100,
               DESC(.byte_flags = true, .element_bytes = 40));
    add_select(list, check, "flags/widest/partition", 700,
               DESC(.element_bytes = PFX_MAX_ELEMENT_BYTES, .partition = true));

    check.run = pfx_check_marked_on_host;
    add_select(list, check, "predicate/host", 5003, DESC(.wgsl = predicate, .partition = true));

    check = (pfx_case){.run = pfx_check_marked_longest, .scope = PFX_SCOPE_HARDWARE};
    add_select(list, check, "flags/longest", 10000019, DESC(.partition = true));
    add_select(list, check, "predicate/longest", 3000017, DESC(.wgsl = predicate));
    check.run = pfx_check_marked_lengths;
    add_select(list, check, "flags/f16/packed", 30001, DESC(.type = PFX_F16, .partition = true));
    add_select(list, check, "byte-flags/u8", 30001, DESC(.type = PFX_U8, .byte_flags = true));
    add_select(list, check, "predicate/i8/indices", 30001,
               DESC(.wgsl = negative, .type = PFX_I8, .indices = true));
}
