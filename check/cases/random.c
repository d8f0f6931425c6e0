#include "check/cases/random.h"

#include "check/references/random.h"
#include "core/base/numbers.h"

enum { USUAL_ROUNDS = 2 };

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
        pfx_type type = pfx_roll(dice, PFX_BF16 + 1);
        pfx_op op = pfx_roll(dice, PFX_ARGMAX + 1);
        if (!pfx_op_takes(op, type))
            continue;
        pfx_reference reference = pfx_builtin_reference(type, op);
        if (!(reference.features & ~pfx_device_report(checker->device)->granted.features))
            return reference;
    }
}

/* ---- Jobs ---- */

pfx_job_shape pfx_roll_job(pfx_dice *dice, uint32_t longest) {
    pfx_job_shape job = {.count = pfx_roll_length(dice, longest)};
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

pfx_status pfx_roll_attempts(pfx_dice *dice, pfx_checker *checker, const pfx_marked_spec *spec) {
    pfx_plan *plan;
    PFX_TRY(spec->plan(checker, spec, &plan));
    for (int i = 0; i < PFX_ROLLED_JOBS; i++) {
        pfx_job_shape shape = pfx_roll_job(dice, spec->longest);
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

/* ---- The cases ---- */

#define X(name) pfx_status pfx_check_random_##name(pfx_checker *checker, pfx_dice *dice);
#include "random_families.inc"
#undef X

static const struct family {
    const char *name;
    pfx_status (*run)(pfx_checker *checker, pfx_dice *dice);
} families[] = {
#define X(name) {#name, pfx_check_random_##name},
#include "random_families.inc"
#undef X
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
