#include "check/cases/random.h"

#include "blocks/monoid/check/fold.h"

pfx_status pfx_check_random_fold(pfx_checker *checker, pfx_dice *dice) {
    pfx_fold_spec spec = {.reference = pfx_roll_reference(dice, checker)};
    spec.kind = pfx_roll(dice, PFX_EXCLUSIVE_SCAN + 1);
    spec.in_place = pfx_roll(dice, 3) == 0 && spec.kind != PFX_REDUCE &&
                    spec.reference.in.bytes == spec.reference.out.bytes;
    spec.reverse = pfx_roll(dice, 3) == 0 && spec.kind != PFX_REDUCE;
    spec.packed = pfx_roll(dice, 2);
    spec.with_initial = pfx_roll(dice, 2);
    spec.longest = pfx_roll_capacity(dice, checker);
    pfx_plan *plan;
    PFX_TRY(pfx_plan_fold(checker, &spec, &plan));
    for (int i = 0; i < PFX_ROLLED_JOBS; i++) {
        pfx_job_shape shape = pfx_roll_job(dice, spec.longest);
        pfx_fold_job job = {PFX_SHAPED(shape), .with_total = pfx_roll(dice, 2)};
        job.initial_buffer = pfx_roll(dice, 3) == 0;
        PFX_TRY(pfx_during(pfx_try_fold(checker, &spec, plan, &job), "%s", spec.reference.name));
    }
    return PFX_SUCCESS;
}
