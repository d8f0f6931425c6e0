/* What must not change, or leak, from one length to the next. */
#include "blocks/monoid/check/fold.h"
#include "runtime/executor.h"

#include <string.h>

/* On a software device these go back and forth between look-back slots in scratch, both banks of
 * persistent ones, both sizes of tile, and a single tile, which needs no look-back. */
enum { LONGEST = 20011 };
static const uint32_t counts[] = {LONGEST, 14336, 14335, 37,   9001, 14337, 1024,
                                  0,       1025,  257,   5003, 700,  256,   14000};

static pfx_status run_all_counts(pfx_job *job, uint64_t unused) {
    (void)unused;
    pfx_device *device = job->plan->device;
    pfx_queue_step steps[PFX_COUNT(counts)];
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        steps[i] = (pfx_queue_step){.kind = PFX_STEP_EXECUTE, .job = job, .count = counts[i]};
    PFX_TRY(device->executor->submit(device, steps, PFX_COUNT(steps)));
    return device->executor->finish(device);
}

/* Sums in place, so that each run leaves its mark on the result. The trial brings the way to run
 * them, and a count that is the capacity. */
static pfx_status try_runs(pfx_checker *checker, pfx_trial trial, const uint32_t *run_counts,
                           size_t runs) {
    uint64_t capacity = trial.count;
    pfx_fold_spec spec = {.reference = pfx_builtin_reference(PFX_U32, PFX_ADD),
                          .kind = PFX_INCLUSIVE_SCAN,
                          .in_place = true,
                          .longest = capacity};
    const pfx_reference *reference = &spec.reference;
    void *in = pfx_arena_alloc(&checker->arena, capacity * reference->in.bytes);
    void *out = pfx_arena_alloc(&checker->arena, capacity * reference->out.bytes);
    if (!in || !out)
        return PFX_NO_MEMORY;
    pfx_reference_generate(reference, 1, 0, capacity, in);
    memcpy(out, in, capacity * reference->in.bytes);
    for (size_t i = 0; i < runs; i++) {
        pfx_element running = reference->identity;
        pfx_reference_run(reference,
                          &(pfx_reference_fold){.in = out, .out = out, .count = run_counts[i]},
                          &running);
    }

    trial.slots[PFX_ROLE_IN] = pfx_input_slot(reference->in, in, capacity);
    trial.slots[PFX_ROLE_OUT] = pfx_output_slot(reference->out, out, capacity);
    trial.slots[PFX_ROLE_OUT].same_as = PFX_ROLE_IN;
    PFX_TRY(pfx_plan_fold(checker, &spec, &trial.plan));
    return pfx_run_trial(checker, &trial);
}

static pfx_status check_one_submission(pfx_checker *checker, const void *unused) {
    (void)unused;
    pfx_trial trial = {.count = LONGEST, .run = run_all_counts};
    return try_runs(checker, trial, counts, PFX_COUNT(counts));
}

/* Tiles of 64 words, in rows of 64. */
#define MANY_TILES                                                                                 \
    "tile.threads=64,tile.words=1,tile.stretch=1,look_back.radix_bits=3,grid.limit=64"

/* The second run writes the arguments that the first has read. */
static pfx_status run_twice_indirectly(pfx_job *job, uint64_t count) {
    if (!job->schedule->has_indirect)
        return pfx_fail(PFX_ERROR_DRIVER, "the case has too few tiles for an indirect dispatch");
    pfx_device *device = job->plan->device;
    pfx_queue_step run = {.kind = PFX_STEP_EXECUTE, .job = job, .count = (uint32_t)count};
    PFX_TRY(device->executor->submit(device, (pfx_queue_step[]){run, run}, 2));
    return device->executor->finish(device);
}

static pfx_status check_indirect(pfx_checker *checker, const void *unused) {
    (void)unused;
    static const uint32_t twice[] = {9001, 9001};
    pfx_trial trial = {.run = run_twice_indirectly};
    pfx_count_on_gpu(&trial, twice, 140001);
    return try_runs(checker, trial, twice, PFX_COUNT(twice));
}

static pfx_status check_no_recompiling(pfx_checker *checker, const void *kind) {
    pfx_fold_spec spec = {.reference = pfx_builtin_reference(PFX_U32, PFX_ADD),
                          .kind = *(const pfx_fold_kind *)kind,
                          .longest = 1};
    pfx_plan *plan;
    PFX_TRY(pfx_plan_fold(checker, &spec, &plan));
    PFX_TRY(pfx_try_host_fold(checker, &spec, 1));
    uint64_t compiled = pfx_pipelines_compiled(checker->device);

    for (uint64_t i = 1; i <= 1000; i++) {
        spec.longest = 16 * i * i;
        PFX_TRY(pfx_plan_fold(checker, &spec, &plan));
        PFX_TRY(pfx_try_host_fold(checker, &spec, 3 * i));
        if (pfx_pipelines_compiled(checker->device) != compiled)
            return pfx_fail(PFX_ERROR_DRIVER,
                            "a capacity of %zu or a count of %zu was compiled for",
                            (size_t)spec.longest, (size_t)(3 * i));
    }
    return PFX_SUCCESS;
}

void pfx_add_recording_cases(pfx_case_list *list) {
    /* A slot that is withheld shows whatever an earlier run left in it. */
    pfx_add_case(list, (pfx_case){.run = check_one_submission, .tuning = "look_back.withhold=3"},
                 "scan/inclusive/u32-add/one-submission");
    pfx_add_case(list, (pfx_case){.run = check_indirect, .tuning = MANY_TILES},
                 "scan/inclusive/u32-add/indirect");

    pfx_case check = {.run = check_no_recompiling,
                      .scope = PFX_SCOPE_ONE_DEVICE,
                      .spec = &(pfx_fold_kind){PFX_REDUCE},
                      .spec_bytes = sizeof(pfx_fold_kind)};
    pfx_add_case(list, check, "reduce/u32-add/no-recompiling");
    check.spec = &(pfx_fold_kind){PFX_EXCLUSIVE_SCAN};
    pfx_add_case(list, check, "scan/exclusive/u32-add/no-recompiling");
}
