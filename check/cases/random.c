/* Each roll is a statement of its own, since C gives initialisers no order. */
#include "check/cases/random.h"

#include "check/cases/fold.h"
#include "check/cases/sorting.h"
#include "check/cases/tree.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

enum { JOBS = 12, USUAL_ROUNDS = 2 };

/* ---- Dice ---- */

uint32_t pfx_roll(pfx_dice *dice, uint32_t sides) {
    return pfx_random(dice->seed, dice->rolls++) % sides;
}

uint32_t pfx_roll_length(pfx_dice *dice, uint32_t longest) {
    uint32_t length = pfx_roll(dice, longest + 1);
    return pfx_roll(dice, 2) ? length : length >> pfx_roll(dice, pfx_log2(longest) + 1);
}

uint32_t pfx_roll_capacity(pfx_dice *dice, const pfx_checker *checker) {
    return 1 + pfx_roll(dice, checker->on_hardware ? 300000 : 10000);
}

pfx_reference pfx_roll_reference(pfx_dice *dice, const pfx_checker *checker) {
    static const pfx_reference *const custom[] = {&pfx_matrix_reference, &pfx_triple_reference,
                                                  &pfx_padded_reference, &pfx_wide_reference,
                                                  &pfx_fused_reference,  &pfx_clashing_reference};
    if (pfx_roll(dice, 3) == 0)
        return *custom[pfx_roll(dice, PFX_COUNT(custom))];
    for (;;) {
        pfx_type type = pfx_roll(dice, PFX_F64 + 1);
        pfx_op op = pfx_roll(dice, PFX_ARGMAX + 1);
        if (!pfx_op_takes(op, type))
            continue;
        pfx_reference reference = pfx_builtin_reference(type, op);
        if (!(reference.features & ~pfx_device_report(checker->device)->granted.features))
            return reference;
    }
}

/* ---- Jobs ---- */

/* What every primitive's jobs have. A count on the GPU may pass the arrays' capacity. */
typedef struct job_shape {
    uint32_t capacity, count, first_index;
    bool gpu_count, exact_buffers, lend_scratch;
} job_shape;

static job_shape roll_job(pfx_dice *dice, uint32_t longest) {
    job_shape job = {.count = pfx_roll_length(dice, longest)};
    job.capacity =
        pfx_roll(dice, 2) ? job.count : job.count + pfx_roll(dice, longest - job.count + 1);
    job.first_index = pfx_roll(dice, 2) ? 0 : pfx_roll(dice, UINT32_MAX - longest);
    job.gpu_count = pfx_roll(dice, 3) == 0;
    if (job.gpu_count && pfx_roll(dice, 4) == 0)
        job.count = job.capacity + 1 + pfx_roll(dice, 1000);
    job.exact_buffers = pfx_roll(dice, 2);
    job.lend_scratch = pfx_roll(dice, 3) == 0;
    return job;
}

#define SHAPED(shape)                                                                              \
    .count = (shape).count, .capacity = (shape).capacity, .first_index = (shape).first_index,      \
    .gpu_count = (shape).gpu_count, .exact_buffers = (shape).exact_buffers,                        \
    .lend_scratch = (shape).lend_scratch

pfx_status pfx_roll_attempts(pfx_dice *dice, pfx_checker *checker, const pfx_marked_spec *spec) {
    pfx_plan *plan;
    PFX_TRY(spec->plan(checker, spec, &plan));
    for (int i = 0; i < JOBS; i++) {
        job_shape shape = roll_job(dice, spec->longest);
        pfx_attempt attempt = {.checker = checker,
                               .plan = plan,
                               .seed = pfx_roll(dice, UINT32_MAX),
                               .count = pfx_min(shape.count, shape.capacity),
                               .capacity = shape.capacity,
                               .gpu_count = shape.gpu_count ? &shape.count : NULL,
                               .first_index = shape.first_index};
        attempt.mean_length = pfx_roll_length(dice, 200);
        pfx_status status = spec->attempt(&attempt, spec);
        pfx_arena_release(&attempt.arena);
        PFX_TRY(pfx_during(status, "job %d, of %u elements", i, shape.count));
    }
    return PFX_SUCCESS;
}

/* ---- Primitives ---- */

static pfx_status check_fold(pfx_checker *checker, pfx_dice *dice) {
    pfx_fold_spec spec = {.reference = pfx_roll_reference(dice, checker)};
    spec.kind = pfx_roll(dice, PFX_EXCLUSIVE_SCAN + 1);
    spec.in_place = pfx_roll(dice, 3) == 0 && spec.kind != PFX_REDUCE &&
                    spec.reference.in.bytes == spec.reference.out.bytes;
    spec.packed = pfx_roll(dice, 2);
    spec.with_initial = pfx_roll(dice, 2);
    spec.longest = pfx_roll_capacity(dice, checker);
    pfx_plan *plan;
    PFX_TRY(pfx_plan_fold(checker, &spec, &plan));
    for (int i = 0; i < JOBS; i++) {
        job_shape shape = roll_job(dice, spec.longest);
        pfx_fold_job job = {SHAPED(shape), .with_total = pfx_roll(dice, 2)};
        job.initial_buffer = pfx_roll(dice, 3) == 0;
        PFX_TRY(pfx_during(pfx_try_fold(checker, &spec, plan, &job), "%s", spec.reference.name));
    }
    return PFX_SUCCESS;
}

static pfx_status check_tree(pfx_checker *checker, pfx_dice *dice) {
    pfx_tree_spec spec = {.kind = pfx_roll(dice, PFX_FOLD_UP + 1)};
    bool takes_initial = spec.kind == PFX_SCAN_DOWN || spec.kind == PFX_CLIP;
    if (spec.kind == PFX_CLIP)
        spec.reference = pfx_clip_reference(pfx_roll(dice, 2) ? PFX_F32 : PFX_I32);
    else if (spec.kind != PFX_MATCH)
        spec.reference = pfx_roll_reference(dice, checker);
    spec.form = pfx_roll(dice, PFX_FORM_RECORDS + 1);
    spec.exclusive = spec.kind == PFX_SCAN_DOWN && pfx_roll(dice, 2);
    spec.with_initial = takes_initial && pfx_roll(dice, 2);
    spec.packed = pfx_roll(dice, 2);
    spec.longest = pfx_roll_capacity(dice, checker);
    pfx_plan *plan;
    PFX_TRY(pfx_plan_tree_spec(checker, &spec, &plan));
    for (int i = 0; i < JOBS; i++) {
        job_shape shape = roll_job(dice, spec.longest);
        pfx_tree_job job = {SHAPED(shape), .stream = pfx_roll(dice, PFX_STREAM_END)};
        job.bare = pfx_roll(dice, 2);
        job.initial_buffer = takes_initial && pfx_roll(dice, 3) == 0;
        PFX_TRY(pfx_during(pfx_try_tree(checker, &spec, plan, &job), "kind %d, %s", spec.kind,
                           spec.reference.name));
    }
    return PFX_SUCCESS;
}

static pfx_status check_sort(pfx_checker *checker, pfx_dice *dice) {
    pfx_sorting s = {.attempt = {.checker = checker, .seed = pfx_roll(dice, UINT32_MAX)}};
    pfx_sort_desc *desc = &s.desc;
    desc->key = pfx_roll(dice, PFX_I16 + 1);
    desc->values = pfx_roll(dice, PFX_INDICES + 1);
    desc->descending = pfx_roll(dice, 2);
    if (pfx_roll(dice, 2)) {
        desc->end_bit = 1 + pfx_roll(dice, 8 * pfx_type_bytes(desc->key));
        desc->begin_bit = pfx_roll(dice, desc->end_bit + 1);
    }
    desc->discard_keys = desc->values != PFX_NO_VALUES && pfx_roll(dice, 3) == 0;
    desc->in_place = s.bound_in_place = pfx_roll(dice, 2);
    desc->any_offset = desc->shared_buffer = pfx_roll(dice, 2);
    desc->capacity = pfx_roll_capacity(dice, checker);
    PFX_TRY(pfx_check_plan(checker, &pfx_sort_declaration, desc, &s.attempt.plan));
    for (int i = 0; i < JOBS; i++) {
        job_shape shape = roll_job(dice, desc->capacity);
        s.attempt.gpu_count = shape.gpu_count ? &shape.count : NULL;
        PFX_TRY(pfx_during(
            pfx_try_sort(&s, pfx_roll(dice, PFX_KEY_SHAPES), shape.count, shape.capacity), "%s",
            pfx_type_name(desc->key)));
    }
    return PFX_SUCCESS;
}

/* ---- The cases ---- */

static const struct family {
    const char *name;
    pfx_status (*run)(pfx_checker *checker, pfx_dice *dice);
} families[] = {
    {"fold", check_fold},
    {"tree", check_tree},
    {"sort", check_sort},
    {"segments", pfx_check_random_segments},
    {"select", pfx_check_random_select},
    {"unique", pfx_check_random_unique},
};

static pfx_status check_seed(pfx_checker *checker, const void *seed) {
    pfx_dice dice = {.seed = *(const uint32_t *)seed};
    return families[dice.seed % PFX_COUNT(families)].run(checker, &dice);
}

void pfx_add_random_cases(pfx_case_list *list) {
    uint32_t seeds = list->seeds ? list->seeds : USUAL_ROUNDS * PFX_COUNT(families);
    for (uint32_t seed = 0; seed < seeds; seed++)
        pfx_add_case(list,
                     (pfx_case){.run = check_seed,
                                .scope = PFX_SCOPE_ONE_DEVICE,
                                .spec = &seed,
                                .spec_bytes = sizeof seed},
                     "random/%s/seed-%u", families[seed % PFX_COUNT(families)].name, seed);
}
