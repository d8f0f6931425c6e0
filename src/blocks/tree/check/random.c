#include "check/cases/random.h"

#include "blocks/tree/check/tree.h"

pfx_status pfx_check_random_tree(pfx_checker *checker, pfx_dice *dice) {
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
    for (int i = 0; i < PFX_ROLLED_JOBS; i++) {
        pfx_job_shape shape = pfx_roll_job(dice, spec.longest);
        pfx_tree_job job = {PFX_SHAPED(shape), .stream = pfx_roll(dice, PFX_STREAM_END)};
        job.bare = pfx_roll(dice, 2);
        job.initial_buffer = takes_initial && pfx_roll(dice, 3) == 0;
        PFX_TRY(pfx_during(pfx_try_tree(checker, &spec, plan, &job), "kind %d, %s", spec.kind,
                           spec.reference.name));
    }
    return PFX_SUCCESS;
}
