/* Cases whose primitive, types, operator, options, lengths and offsets all follow from a seed.
 * The build finds each `pfx_status pfx_check_random_NAME(pfx_checker *, pfx_dice *)`.
 * Make each roll a statement of its own, since C gives initialisers no order. */
#ifndef PFX_CHECK_CASES_RANDOM_H
#define PFX_CHECK_CASES_RANDOM_H

#include "check/cases/marked.h"

typedef struct pfx_dice {
    uint64_t seed, rolls;
} pfx_dice;

/* From 0 to `sides` - 1. */
uint32_t pfx_roll(pfx_dice *dice, uint32_t sides);

/* From 0 to `longest`, at any scale. */
uint32_t pfx_roll_length(pfx_dice *dice, uint32_t longest);

uint32_t pfx_roll_capacity(pfx_dice *dice, const pfx_checker *checker);

/* Any monoid that the device can run. */
pfx_reference pfx_roll_reference(pfx_dice *dice, const pfx_checker *checker);

enum { PFX_ROLLED_JOBS = 12 }; /* For each plan. */

/* What every primitive's jobs have. A count on the GPU may pass the arrays' capacity. */
typedef struct pfx_job_shape {
    uint32_t capacity, count, first_index;
    bool gpu_count, exact_buffers, lend_scratch;
} pfx_job_shape;

pfx_job_shape pfx_roll_job(pfx_dice *dice, uint32_t longest);

#define PFX_SHAPED(shape)                                                                          \
    .count = (shape).count, .capacity = (shape).capacity, .first_index = (shape).first_index,      \
    .gpu_count = (shape).gpu_count, .exact_buffers = (shape).exact_buffers,                        \
    .lend_scratch = (shape).lend_scratch

/* Plans, and makes attempts of random lengths and shapes. */
pfx_status pfx_roll_attempts(pfx_dice *dice, pfx_checker *checker, const pfx_marked_spec *spec);

#endif
