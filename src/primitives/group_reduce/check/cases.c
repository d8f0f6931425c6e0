#include "check/cases/random.h"
#include "check/references/parallel.h"
#include "check/references/random.h"
#include "core/wgsl/types.h"
#include "primitives/group/check/keys.h"

#include <math.h>
#include <string.h>

static const pfx_footprint word = {.bytes = 4};

typedef struct reduce_spec {
    pfx_marked_spec marked;
    pfx_reference reference;
    pfx_type key;
    uint32_t groups;
} reduce_spec;

static pfx_group_reduce_desc describe(const reduce_spec *spec) {
    return (pfx_group_reduce_desc){PFX_TYPES_OF(spec->reference), .wgsl = spec->reference.wgsl,
                                   .key = spec->key, .groups = spec->groups};
}

static pfx_status plan_reduce(pfx_checker *checker, const void *spec, pfx_plan **plan) {
    pfx_group_reduce_desc desc = describe(spec);
    return pfx_plan_marked(checker, spec, &pfx_group_reduce_declaration, &desc, plan);
}

static void work_out(const pfx_attempt *a, const pfx_reference *reference,
                     const pfx_grouped_keys *made, const char *in, char *out) {
    for (uint32_t group = 0; group < made->groups; group++) {
        pfx_element folded = reference->identity;
        for (uint32_t i = made->offsets[group]; i < made->offsets[group + 1]; i++) {
            pfx_reference_fold one = {in + made->order[i] * reference->in.bytes, .count = 1,
                                      .first_index = a->first_index + made->order[i]};
            pfx_reference_run(reference, &one, &folded);
        }
        pfx_reference_finish(reference, &folded, group, out + group * reference->out.bytes);
    }
}

static pfx_status make_trial(pfx_attempt *a, const reduce_spec *spec, pfx_grouped_keys *made,
                             pfx_trial *trial) {
    const pfx_reference *reference = &spec->reference;
    pfx_slot *slots = trial->slots;
    PFX_TRY(spec->groups ? pfx_make_bounded_keys(a, spec->key, spec->groups, made)
                         : pfx_make_any_keys(a, spec->key, made));
    char *in = pfx_new_input(a, reference->in.bytes, &slots[PFX_ROLE_IN]);
    char *out = pfx_arena_alloc(&a->arena, made->groups * reference->out.bytes);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    pfx_reference_generate_large(reference, a->seed, a->count, in);
    work_out(a, reference, made, in, out);

    slots[PFX_ROLE_KEYS_IN] = made->keys;
    slots[PFX_ROLE_OUT] = pfx_output_slot(reference->out, out, made->groups);
    pfx_attach_resources(trial, reference);
    pfx_expect_strays(a, made, trial);
    if (spec->groups)
        return PFX_SUCCESS;
    slots[PFX_ROLE_OUT].capacity = a->capacity;
    slots[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, &made->groups, 1);
    if (pfx_choose(a, 'w', 4))
        slots[PFX_ROLE_KEYS_OUT] = pfx_distinct_keys_slot(a, made);
    return PFX_SUCCESS;
}

static pfx_status attempt_reduce(pfx_attempt *a, const void *spec) {
    pfx_grouped_keys made;
    pfx_trial trial = {0};
    PFX_TRY(make_trial(a, spec, &made, &trial));
    if (a->plan)
        return pfx_run_attempt(a, spec, &trial);

    pfx_group_reduce_desc desc = describe(spec);
    pfx_status status = pfx_attempt_on_host(a, &pfx_group_reduce_declaration, &desc, &trial);
    if (made.offsets[made.groups] < a->count)
        return status.code == PFX_ERROR_ARGUMENT
                   ? PFX_SUCCESS
                   : pfx_fail(PFX_ERROR_DRIVER, "strays were not refused");
    return status;
}

/* Sums that do round: each is close to its sum in f64, and has the same bits in every run. */
static pfx_status check_rounding(pfx_checker *checker, const void *reduce) {
    const reduce_spec *spec = reduce;
    uint32_t count = spec->marked.longest;
    pfx_attempt a = {.checker = checker, .count = count, .capacity = count, .mean_length = 700};
    pfx_grouped_keys made;
    pfx_trial trial = {.count = count};
    pfx_status status = make_trial(&a, spec, &made, &trial);
    checker->arena = a.arena;
    PFX_TRY(status);
    pfx_slot expected = trial.slots[PFX_ROLE_OUT];
    float *in = (float *)trial.slots[PFX_ROLE_IN].before, *out = (float *)expected.after;
    for (uint32_t i = 0; i < count; i++)
        in[i] = (float)(pfx_random(7, i) >> 40) * 0x1p-24F;
    trial.slots[PFX_ROLE_OUT] = (pfx_slot){word, expected.capacity, .received = out};
    PFX_TRY(plan_reduce(checker, spec, &trial.plan));
    PFX_TRY(pfx_run_trial(checker, &trial));

    for (uint32_t group = 0; group < made.groups; group++) {
        double sum = 0;
        for (uint32_t i = made.offsets[group]; i < made.offsets[group + 1]; i++)
            sum += in[made.order[i]];
        if (!(fabs(out[group] - sum) <= 0x1p-19 * sum))
            return pfx_fail(PFX_ERROR_DRIVER, "group %u sums to %.9g and should sum to %.9g", group,
                            out[group], sum);
    }
    trial.slots[PFX_ROLE_OUT] = expected;
    for (int run = 2; run <= 100; run++)
        PFX_TRY(pfx_during(pfx_run_trial(checker, &trial), "run %d differs from the first", run));
    return PFX_SUCCESS;
}

/* ---- A monoid that is small enough for the tables, and does not commute ---- */

/* x -> scale * x + shift in 16 bits, with the scale in the low half of a word. */
static void generate_affine(const pfx_reference *reference, uint64_t seed, uint64_t index,
                            void *in) {
    (void)reference;
    *(uint32_t *)in = (uint32_t)pfx_random(seed, index) | 1;
}

static void combine_affine(const pfx_reference *reference, void *left, const void *right) {
    (void)reference;
    uint32_t *first = left, then = *(const uint32_t *)right;
    uint32_t scale = (*first & 0xffff) * then, shift = (*first >> 16) * then + (then >> 16);
    *first = (scale & 0xffff) | shift << 16;
}

static const pfx_reference affine = {"affine",
                                     .wgsl =
                                         "alias T = u32;\n"
                                         "fn identity() -> T { return 1u; }\n"
                                         "fn combine(left: T, right: T) -> T {\n"
                                         "    let shift = (left >> 16u) * right + (right >> 16u);\n"
                                         "    return ((left * right) & 0xffffu) | (shift << 16u);\n"
                                         "}\n",
                                     .in = {.bytes = 4},
                                     .value = {.bytes = 4},
                                     .out = {.bytes = 4},
                                     .generate = generate_affine,
                                     .identity = {{1}},
                                     .combine = combine_affine};

/* ---- The cases ---- */

pfx_status pfx_check_random_group_reduce(pfx_checker *checker, pfx_dice *dice) {
    reduce_spec spec = {.marked = {plan_reduce, attempt_reduce, pfx_roll_capacity(dice, checker)}};
    spec.marked.packed = pfx_roll(dice, 2);
    spec.reference = pfx_roll_reference(dice, checker);
    spec.key = pfx_roll(dice, PFX_BF16 + 1);
    if (pfx_roll(dice, 3) && !pfx_type_infinity(spec.key))
        spec.groups = 1 + pfx_roll_length(dice, checker->on_hardware ? 1 << 18 : 5000);
    return pfx_during(pfx_roll_attempts(dice, checker, &spec.marked), "%s", spec.reference.name);
}

static void add(pfx_case_list *list, pfx_case check, const char *topic, uint32_t longest,
                reduce_spec spec) {
    spec.marked = (pfx_marked_spec){plan_reduce, attempt_reduce, longest, strstr(topic, "packed")};
    check.features = spec.reference.features;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "group-reduce/%s/%u/%s/%s", pfx_type_name(spec.key), spec.groups,
                 spec.reference.name, topic);
}

#define BY(monoid, type, bound) ((reduce_spec){.reference = (monoid), type, bound})

void pfx_add_group_reduce_cases(pfx_case_list *list) {
    pfx_reference sum = pfx_builtin_reference(PFX_F32, PFX_ADD);
    pfx_reference least = pfx_builtin_reference(PFX_F16, PFX_ARGMIN);
    pfx_reference wide_sum = pfx_builtin_reference(PFX_U64, PFX_ADD);
    pfx_case check = {.run = pfx_check_marked_lengths, .scope = PFX_SCOPE_ONE_DEVICE};
    add(list, check, "lengths", 3001, BY(pfx_matrix_reference, PFX_U32, 256));
    add(list, check, "lengths", 1100, BY(least, PFX_F32, 0));
    check.tuning = "group_reduce.bucketed_chunks=3,sort.scramble=1";
    add(list, check, "few-chunks", 3001, BY(affine, PFX_I32, 700));
    check.tuning = NULL;
    check.run = check_rounding;
    add(list, check, "rounding", 1500, BY(sum, PFX_U32, 20));
    check.run = pfx_check_marked_on_host;
    add(list, check, "host", 1500, BY(wide_sum, PFX_U8, 20));

    check = (pfx_case){.run = pfx_check_marked_on_host, .scope = PFX_SCOPE_HARDWARE};
    add(list, check, "host", 5003, BY(wide_sum, PFX_F64, 0));
    add(list, check, "host", 5003, BY(sum, PFX_I64, 5000));
    check.run = pfx_check_marked_lengths;
    add(list, check, "packed", 20011, BY(pfx_fused_reference, PFX_I16, 3000));
    add(list, check, "packed", 20011, BY(wide_sum, PFX_BF16, 0));
    add(list, check, "lengths", 20011, BY(pfx_widest_reference, PFX_U8, 7));
    check.run = pfx_check_marked_longest;
    add(list, check, "longest", 5000011, BY(sum, PFX_U32, 1000));
    add(list, check, "longest", 5000011, BY(affine, PFX_U8, 200));
    add(list, check, "longest", 5000011, BY(affine, PFX_U32, 1 << 20));
    add(list, check, "longest", 2000003, BY(wide_sum, PFX_I64, 70001));
    add(list, check, "longest", 2000003, BY(pfx_matrix_reference, PFX_U64, 0));
    check.run = check_rounding;
    add(list, check, "rounding", 1000003, BY(sum, PFX_U32, 1000));
}
