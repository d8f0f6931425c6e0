#include "check/cases/random.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

#include <string.h>

typedef enum finish { NO_FINISH, GIVES_TRIPLES, WRITES_PAIRS, FINISHES } finish;

static const char *const finishes[FINISHES] = {
    [GIVES_TRIPLES] = "fn finish(owner: u32, rank: u32, index: u32) -> array<u32, 3> {\n"
                      "    return array(owner, rank, index);\n"
                      "}\n",
    [WRITES_PAIRS] = "var<storage, read_write> pairs: array<vec2u>;\n"
                     "fn finish(owner: u32, rank: u32, index: u32) {\n"
                     "    pairs[index] = vec2u(owner, rank);\n"
                     "}\n",
};

typedef struct expand_spec {
    pfx_marked_spec marked;
    bool from_offsets, ranks;
    finish finish;
    bool has_bad_offsets;
} expand_spec;

static const pfx_footprint word = {.bytes = 4};

static uint32_t room_of(const expand_spec *spec) {
    return 3 * spec->marked.longest + 1;
}

static pfx_expand_desc describe(const expand_spec *spec) {
    return (pfx_expand_desc){.out_capacity = room_of(spec),
                             .from_offsets = spec->from_offsets,
                             .ranks = spec->ranks,
                             .wgsl = finishes[spec->finish]};
}

static pfx_status plan_expand(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_expand_desc desc = describe(spec);
    return pfx_plan_marked(checker, spec, &pfx_expand_declaration, &desc, plan);
}

/* All zeros, all ones, small ones, long stretches of zeros, one giant, and a sum past 32 bits. */
static uint32_t make_count(const pfx_attempt *a, const expand_spec *spec, uint32_t owner) {
    uint64_t noise = pfx_random(~a->seed, owner);
    bool is_giant = owner == pfx_choose(a, 'g', a->count);
    switch (pfx_choose(a, 'C', 8)) {
    case 0:
        return 0;
    case 1:
        return 1;
    case 2:
        return noise % 1500 ? 0 : noise % 4001;
    case 3:
        return is_giant ? room_of(spec) - pfx_choose(a, 'r', 2) : 0;
    case 4:
        return is_giant || (!spec->from_offsets && noise % 7 == 0) ? 3U << 30 : noise % 3;
    case 5:
        return noise % 40;
    default:
        return noise % 5;
    }
}

static pfx_slot make_offsets(pfx_attempt *a, const uint32_t *counts) {
    uint32_t *offsets = pfx_arena_alloc(&a->arena, (a->count + 1ULL) * sizeof *offsets);
    for (uint32_t i = 0; offsets && i <= a->count; i++)
        offsets[i] = i ? offsets[i - 1] + counts[i - 1] : pfx_choose(a, 'o', 2) * 1000;
    pfx_slot slot = pfx_input_slot(word, offsets, a->count + 1);
    slot.capacity = a->capacity + 1;
    return slot;
}

/* `words` of each output's owner, rank and index, from the `first` of those on. */
static pfx_slot expect_outputs(pfx_attempt *a, const uint32_t *counts, uint32_t room, size_t first,
                               size_t words) {
    uint32_t *outputs = pfx_arena_alloc(&a->arena, room * words * sizeof *outputs), index = 0;
    for (uint32_t owner = 0; outputs && owner < a->count; owner++)
        for (uint32_t rank = 0; rank < counts[owner] && index < room; rank++, index++)
            memcpy(outputs + index * words, (uint32_t[]){owner, rank, index} + first, 4 * words);
    pfx_slot slot = pfx_output_slot((pfx_footprint){.bytes = 4 * words}, outputs, index);
    slot.capacity = room;
    return slot;
}

/* Only the flag is sure, and that nothing strays. */
static pfx_status try_bad_offsets(pfx_attempt *a, const expand_spec *spec, pfx_trial *trial) {
    uint32_t *offsets = (uint32_t *)trial->slots[PFX_ROLE_OFFSETS].before, status = 0;
    if (!offsets)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; pfx_choose(a, 'w', 2) && i <= a->count; i++)
        offsets[i] = pfx_random(a->seed, i) >> (32 + pfx_choose(a, 'W', 32));
    uint32_t fault = pfx_choose(a, 'f', a->count);
    offsets[fault] |= 1;
    offsets[fault + 1] = offsets[fault] - 1;
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (trial->slots[role].after)
            pfx_accept_any(&trial->slots[role]);
    trial->slots[PFX_ROLE_STATUS].received = &status;
    PFX_TRY(pfx_run_attempt(a, &spec->marked, trial));
    return status & PFX_STATUS_BAD_OFFSETS
               ? PFX_SUCCESS
               : pfx_fail(PFX_ERROR_DRIVER, "offsets that decrease were not flagged");
}

static pfx_status attempt_expand(pfx_attempt *a, const void *marked) {
    const expand_spec *spec = marked;
    pfx_trial trial = {0};
    pfx_slot *slots = trial.slots, in;
    uint32_t *counts = (uint32_t *)pfx_new_input(a, 4, &in), room = room_of(spec);
    uint64_t total = 0;
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; i < a->count; i++)
        total += counts[i] = make_count(a, spec, i);
    slots[spec->from_offsets ? PFX_ROLE_OFFSETS : PFX_ROLE_IN] =
        spec->from_offsets ? make_offsets(a, counts) : in;

    const size_t words[FINISHES] = {1, 3, 2};
    slots[spec->finish == WRITES_PAIRS ? PFX_ROLE_EXTRA_0 : PFX_ROLE_OUT] =
        expect_outputs(a, counts, room, 0, words[spec->finish]);
    if (spec->ranks)
        slots[PFX_ROLE_RANKS_OUT] = expect_outputs(a, counts, room, 1, 1);
    uint32_t outputs = pfx_min(total, room);
    uint32_t status = (total > room ? PFX_STATUS_OUT_CLAMPED : 0) |
                      (a->gpu_count && *a->gpu_count > a->capacity ? PFX_STATUS_COUNT_CLAMPED : 0);
    slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &outputs, 1);
    if (pfx_choose(a, 't', 4) || (!a->plan && total > room))
        slots[PFX_ROLE_TOTAL] = pfx_output_slot((pfx_footprint){.bytes = 8}, &total, 1);
    if (a->plan && (spec->has_bad_offsets || a->gpu_count || pfx_choose(a, 'u', 4)))
        slots[PFX_ROLE_STATUS] = pfx_output_slot(word, &status, 1);
    if (spec->has_bad_offsets && a->count && !a->gpu_count)
        return try_bad_offsets(a, spec, &trial);
    pfx_expand_desc desc = describe(spec);
    return pfx_finish_attempt(a, &spec->marked, &pfx_expand_declaration, &desc, &trial);
}

static pfx_status check_limits(pfx_checker *checker, const void *unused) {
    (void)unused;
    const uint32_t counts[] = {UINT32_MAX, 7}, falling[] = {5, 4};
    uint32_t outputs = 1;
    uint64_t total = 0;
    pfx_arrays arrays = {.in = counts, .count_out = &outputs, .total = &total};
    pfx_expand_desc desc = {.out_capacity = 0};
    PFX_TRY(pfx_expand_arrays(checker->device, &desc, &arrays, 2));
    if (outputs != 0 || total != UINT32_MAX + 7ULL)
        return pfx_fail(PFX_ERROR_DRIVER, "with no room for outputs, the total is wrong");
    arrays.total = NULL;
    if (pfx_expand_arrays(checker->device, &desc, &arrays, 2).code != PFX_ERROR_ARGUMENT)
        return pfx_fail(PFX_ERROR_DRIVER, "outputs were left out, with no sign of it");
    arrays = (pfx_arrays){.offsets = falling, .count_out = &outputs};
    desc.from_offsets = true;
    if (pfx_expand_arrays(checker->device, &desc, &arrays, 1).code != PFX_ERROR_ARGUMENT)
        return pfx_fail(PFX_ERROR_DRIVER, "offsets that decrease were not refused");
    desc.wgsl = "fn finish(owner: u32, index: u32) -> u32 { return owner; }";
    return pfx_check_refusal(checker, &pfx_expand_declaration, &desc, "must have the form");
}

pfx_status pfx_check_random_expand(pfx_checker *checker, pfx_dice *dice) {
    expand_spec spec = {{plan_expand, attempt_expand, .packed = pfx_roll(dice, 2)}, .ranks = false};
    spec.marked.longest = pfx_roll_capacity(dice, checker) / 2;
    spec.from_offsets = pfx_roll(dice, 2);
    spec.ranks = pfx_roll(dice, 2);
    spec.finish = pfx_roll(dice, FINISHES);
    return pfx_roll_attempts(dice, checker, &spec.marked);
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, expand_spec spec) {
    spec.marked.plan = plan_expand;
    spec.marked.attempt = attempt_expand;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "expand/%s/%s", spec.from_offsets ? "offsets" : "counts", topic);
}

#define SPEC(length, ...) ((expand_spec){.marked.longest = (length), __VA_ARGS__})

void pfx_add_expand_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths, .tuning = "grid.limit=7"};
    add(list, check, "ranks", SPEC(5000, .ranks = true));

    check = (pfx_case){.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "finish",
        SPEC(2000, .marked.packed = true, .from_offsets = true, .finish = GIVES_TRIPLES));
    add(list, check, "own-buffer", SPEC(2000, .finish = WRITES_PAIRS));
    add(list, check, "bad", SPEC(5000, .from_offsets = true, .has_bad_offsets = true));
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", SPEC(2000, .from_offsets = true));
    check.run = check_limits;
    pfx_add_case(list, check, "expand/limits");

    check = (pfx_case){.run = pfx_check_marked_longest, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "longest", SPEC(3000000, .ranks = true));
    add(list, check, "longest", SPEC(3000000, .from_offsets = true));
}
