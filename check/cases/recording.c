/* What must not change, or leak, from one length to the next. */
#include "check/cases/fold.h"
#include "runtime/executor.h"

/* On a software device these go back and forth between a chain in scratch, both banks of the one
 * that the job keeps, both sizes of tile, and a single tile, which uses no chain. */
enum { LONGEST = 20011 };
static const uint32_t counts[] = {LONGEST, 14336, 14335, 37,   9001, 14337, 1024,
                                  0,       1025,  257,   5003, 700,  256,   14000};

static pfx_status run_all_counts(pfx_job *job, uint64_t unused) {
    (void)unused;
    pfx_device *device = job->plan->device;
    pfx_queue_step steps[PFX_COUNT(counts)];
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        steps[i] = (pfx_queue_step){.kind = PFX_STEP_RUN, .job = job, .count = counts[i]};
    PFX_TRY(device->executor->submit(device, steps, PFX_COUNT(steps)));
    return device->executor->finish(device);
}

/* In place, each run leaves its mark on the result. */
static pfx_status check_one_submission(pfx_checker *checker, const void *unused) {
    (void)unused;
    pfx_fold_spec spec = {.twin = pfx_builtin_twin(PFX_U32, PFX_ADD),
                          .kind = PFX_INCLUSIVE_SCAN,
                          .in_place = true,
                          .longest = LONGEST};
    const pfx_twin *twin = &spec.twin;
    void *in = pfx_arena_alloc(&checker->arena, LONGEST * twin->in.bytes);
    void *out = pfx_arena_alloc(&checker->arena, LONGEST * twin->out.bytes);
    if (!in || !out)
        return PFX_NO_MEMORY;
    pfx_twin_generate(twin, 1, 0, LONGEST, in);
    for (size_t i = 0; i < PFX_COUNT(counts); i++) {
        pfx_element running = twin->identity;
        pfx_twin_run(twin, &(pfx_twin_fold){.in = i ? out : in, .out = out, .count = counts[i]},
                     &running);
    }

    pfx_trial trial = {
        .slots = {[PFX_ROLE_IN] = pfx_input_slot(twin->in, in, LONGEST),
                  [PFX_ROLE_OUT] = pfx_output_slot(twin->out, out, LONGEST)},
        .count = LONGEST,
        .run = run_all_counts,
    };
    trial.slots[PFX_ROLE_OUT].same_as = PFX_ROLE_IN;
    PFX_TRY(pfx_plan_fold(checker, &spec, &trial.plan));
    return pfx_run_trial(checker, &trial);
}

static pfx_status check_no_recompiling(pfx_checker *checker, const void *kind) {
    pfx_fold_spec spec = {.twin = pfx_builtin_twin(PFX_U32, PFX_ADD),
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
    pfx_add_case(list, (pfx_case){.run = check_one_submission},
                 "scan/inclusive/u32-add/one-submission");

    pfx_case check = {.run = check_no_recompiling,
                      .scope = PFX_SCOPE_ONE_DEVICE,
                      .spec = &(pfx_fold_kind){PFX_REDUCE},
                      .spec_bytes = sizeof(pfx_fold_kind)};
    pfx_add_case(list, check, "reduce/u32-add/no-recompiling");
    check.spec = &(pfx_fold_kind){PFX_EXCLUSIVE_SCAN};
    pfx_add_case(list, check, "scan/exclusive/u32-add/no-recompiling");
}
