#include "check/cases/random.h"

#include "primitives/sort/check/sorting.h"

pfx_status pfx_check_random_sort(pfx_checker *checker, pfx_dice *dice) {
    pfx_sorting s = {.attempt = {.checker = checker, .seed = pfx_roll(dice, UINT32_MAX)}};
    pfx_sort_desc *desc = &s.desc;
    desc->key = PFX_U32 + pfx_roll(dice, PFX_BF16);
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
    uint32_t way = pfx_roll(dice, 4);
    desc->by_offsets = way == 1;
    if (way == 2) {
        desc->length = 1 + pfx_roll(dice, 1U << pfx_roll(dice, 14));
        desc->inner = 1 + pfx_roll(dice, 2) * pfx_roll(dice, 9);
    }
    s.tile = 1U << pfx_roll(dice, 13);
    PFX_TRY(pfx_check_plan(checker, &pfx_sort_declaration, desc, &s.attempt.plan));
    for (int i = 0; i < PFX_ROLLED_JOBS; i++) {
        pfx_job_shape shape = pfx_roll_job(dice, desc->capacity);
        s.attempt.gpu_count = shape.gpu_count ? &shape.count : NULL;
        PFX_TRY(pfx_during(
            pfx_try_sort(&s, pfx_roll(dice, PFX_KEY_SHAPES), shape.count, shape.capacity), "%s",
            pfx_type_name(desc->key)));
    }
    return PFX_SUCCESS;
}
