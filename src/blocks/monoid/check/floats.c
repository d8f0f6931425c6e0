/* Sums that do round: their accuracy, and that they round the same way every time. */
#include "blocks/monoid/check/fold.h"
#include "check/references/random.h"

#include <math.h>

typedef struct float_spec {
    pfx_fold_kind kind;
    bool in_place;
    bool is_crafted; /* So that every addition to the first element rounds the same way. */
    uint64_t count;
    const char *rival_tuning; /* Another schedule, which must give the same bits. May be NULL. */
} float_spec;

/* Of the sum of magnitudes. The first is the manual's, and a sequential sum misses both by far. */
static double error_bound(const float_spec *spec) {
    return 0x1p-24 * (spec->is_crafted ? 512 + (double)spec->count / 4096 : 32);
}

/* Each term after the first is half a unit of that one's last place. They thin out, so that whole
 * strips, teams and tiles add no more than that either. */
static float crafted(uint64_t i) {
    uint64_t step = i < 64 ? 1 : i < 1024 ? 64 : i < 8192 ? 1024 : 8192;
    return i == 0 ? 0.5F : i % step == 0 ? 0x1p-25F : 0;
}

static pfx_status judge_accuracy(const float_spec *spec, const float *in, const float *out) {
    double sum = 0;
    for (uint64_t i = 0; i < spec->count; i++) {
        sum += in[i];
        if (spec->kind == PFX_REDUCE && i + 1 < spec->count)
            continue;
        double result = out[spec->kind == PFX_REDUCE ? 0 : i];
        if (!(fabs(result - sum) <= error_bound(spec) * sum))
            return pfx_fail(PFX_ERROR_DRIVER, "the sum of %zu elements is %.9g and should be %.9g",
                            (size_t)i + 1, result, sum);
    }
    return PFX_SUCCESS;
}

static pfx_status check_sums(pfx_checker *checker, const void *floats) {
    const float_spec *spec = floats;
    pfx_fold_spec fold = {.reference = pfx_builtin_reference(PFX_F32, PFX_ADD),
                          .kind = spec->kind,
                          .in_place = spec->in_place,
                          .longest = spec->count};
    uint64_t out_count = spec->kind == PFX_REDUCE ? 1 : spec->count;
    float *in = pfx_arena_alloc(&checker->arena, spec->count * sizeof *in);
    float *out = pfx_arena_alloc(&checker->arena, out_count * sizeof *out);
    if (!in || !out)
        return PFX_NO_MEMORY;
    for (uint64_t i = 0; i < spec->count; i++)
        in[i] = spec->is_crafted ? crafted(i) : (float)(pfx_random(7, i) >> 40) * 0x1p-24F;

    pfx_trial trial = {
        .slots = {[PFX_ROLE_IN] = pfx_input_slot(fold.reference.in, in, spec->count),
                  [PFX_ROLE_OUT] = {.shape = fold.reference.out,
                                    .capacity = out_count,
                                    .received = out,
                                    .same_as = spec->in_place ? PFX_ROLE_IN : PFX_ROLE_NONE}},
        .count = spec->count,
    };
    PFX_TRY(pfx_plan_fold(checker, &fold, &trial.plan));
    PFX_TRY(pfx_run_trial(checker, &trial));
    PFX_TRY(judge_accuracy(spec, in, out));

    pfx_slot *result = &trial.slots[PFX_ROLE_OUT];
    result->received = NULL;
    result->after = out;
    result->after_count = out_count;
    for (int run = 2; run <= (checker->on_hardware ? 100 : 10); run++)
        PFX_TRY(pfx_during(pfx_run_trial(checker, &trial), "run %d differs from the first", run));
    if (!spec->rival_tuning)
        return PFX_SUCCESS;
    PFX_TRY(pfx_set_tuning(checker->device, spec->rival_tuning));
    PFX_TRY(pfx_plan_fold(checker, &fold, &trial.plan));
    return pfx_during(pfx_run_trial(checker, &trial), "with %s", spec->rival_tuning);
}

static void add(pfx_case_list *list, const char *name, pfx_case check, float_spec spec) {
    check.run = check_sums;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "%s/f32-add/%s",
                 spec.kind == PFX_REDUCE ? "reduce" : "scan/inclusive", name);
}

void pfx_add_float_cases(pfx_case_list *list) {
    add(list, "rounding/withheld", (pfx_case){.tuning = PFX_TINY_TILES},
        (float_spec){.kind = PFX_INCLUSIVE_SCAN,
                     .count = 6007,
                     .rival_tuning = PFX_TINY_TILES
                     ",look_back.polls=1,look_back.withhold=3,thread.scramble=1"});

    pfx_case check = {.scope = PFX_SCOPE_ONE_DEVICE};
    add(list, "rounding", check,
        (float_spec){.kind = PFX_REDUCE, .count = 100003, .rival_tuning = "thread.scramble=1"});
    add(list, "rounding", check, (float_spec){.kind = PFX_INCLUSIVE_SCAN, .count = 100003});
    add(list, "rounding/crafted", check, (float_spec){PFX_REDUCE, .is_crafted = true, 100003});
    add(list, "rounding/crafted", check,
        (float_spec){PFX_INCLUSIVE_SCAN, .is_crafted = true, 100003});

    check.scope = PFX_SCOPE_HARDWARE;
    add(list, "rounding/long", check, (float_spec){.kind = PFX_REDUCE, .count = 3000017});
    add(list, "rounding/long", check,
        (float_spec){.kind = PFX_INCLUSIVE_SCAN,
                     .count = 3000017,
                     .rival_tuning = "look_back.polls=1,look_back.withhold=5,thread.scramble=1"});
    add(list, "rounding/in-place", check,
        (float_spec){.kind = PFX_INCLUSIVE_SCAN, .in_place = true, .count = 1000003});
}
