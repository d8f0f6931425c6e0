/* Cases whose primitive, types, operator, options, lengths and offsets all follow from a seed. */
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

/* Plans, and makes attempts of random lengths and shapes. */
pfx_status pfx_roll_attempts(pfx_dice *dice, pfx_checker *checker, const pfx_marked_spec *spec);

/* These stand beside the other cases of their primitives. */
pfx_status pfx_check_random_select(pfx_checker *checker, pfx_dice *dice);
pfx_status pfx_check_random_unique(pfx_checker *checker, pfx_dice *dice);
pfx_status pfx_check_random_segments(pfx_checker *checker, pfx_dice *dice);

#endif
