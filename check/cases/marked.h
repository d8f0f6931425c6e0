/* For cases whose elements are marked by flags or keys: inputs of many shapes, and ways to run. */
#ifndef PFX_CHECK_CASES_MARKED_H
#define PFX_CHECK_CASES_MARKED_H

#include "check/trial.h"

/* One job to try. Whatever is not fixed here follows from `seed`. */
typedef struct pfx_attempt {
    pfx_checker *checker;
    pfx_plan *plan; /* NULL for a call on host arrays. */
    pfx_arena arena;
    uint64_t seed;
    uint32_t count;            /* Of the elements that take part. */
    uint32_t capacity;         /* Of the arrays. */
    const uint32_t *gpu_count; /* If not NULL, what `count_in` holds. */
    uint32_t first_index;
    uint32_t mean_length; /* Of segments, or between marks. */
} pfx_attempt;

/* A case's spec starts with this. */
typedef struct pfx_marked_spec {
    pfx_status (*plan)(pfx_checker *checker, const void *spec, pfx_plan **plan);
    pfx_status (*attempt)(pfx_attempt *attempt, const void *spec);
    uint32_t longest;
    bool packed; /* With `any_offset` and `shared_buffer`. */
} pfx_marked_spec;

/* Bodies of cases: many lengths and shapes with one plan, only the longest, and host arrays. */
pfx_status pfx_check_marked_lengths(pfx_checker *checker, const void *marked);
pfx_status pfx_check_marked_longest(pfx_checker *checker, const void *marked);
pfx_status pfx_check_marked_on_host(pfx_checker *checker, const void *marked);

/* Plans `desc` with the spec's `longest` as its capacity, and as `packed` asks. */
pfx_status pfx_plan_marked(pfx_checker *checker, const pfx_marked_spec *spec,
                           const pfx_primitive *primitive, const void *desc, pfx_plan **plan);

/* One of `ways`, the same for the same attempt and topic. */
uint32_t pfx_choose(const pfx_attempt *attempt, uint64_t topic, uint32_t ways);

/* A byte for each element, set once in `mean_length` on average, and never if that is 0. */
uint8_t *pfx_make_marks(pfx_attempt *attempt);

/* An input with room for the capacity. Gives its first `count` elements, to be filled in. */
char *pfx_new_input(pfx_attempt *attempt, size_t bytes, pfx_slot *slot);

/* Flags of any value but 0 where the marks are set. */
pfx_slot pfx_flags_slot(pfx_attempt *attempt, const uint8_t *marks, bool byte_flags);

/* Keys that change just where the marks are set. Equal floats differ in their bits. */
pfx_slot pfx_keys_slot(pfx_attempt *attempt, const uint8_t *marks, pfx_type type);

/* An array with room for every element, that receives those of `from` whose mark is `wanted`. */
pfx_slot pfx_picked_slot(pfx_attempt *attempt, pfx_slot from, const uint8_t *marks, bool wanted);

/* Runs a trial whose slots are filled in. */
pfx_status pfx_run_attempt(pfx_attempt *attempt, const pfx_marked_spec *spec, pfx_trial *trial);

/* Runs and judges it as a call on host arrays. */
pfx_status pfx_attempt_on_host(pfx_attempt *attempt, const pfx_primitive *primitive,
                               const void *desc, pfx_trial *trial);

/* The first of these if the attempt has a plan, and else the second. */
pfx_status pfx_finish_attempt(pfx_attempt *attempt, const pfx_marked_spec *spec,
                              const pfx_primitive *primitive, const void *desc, pfx_trial *trial);

/* For a call that needs more than the slots tell: points `arrays` at the trial's inputs and at new
 * outputs, */
pfx_status pfx_trial_arrays(pfx_attempt *attempt, pfx_trial *trial, pfx_arrays *arrays);

/* and afterwards judges those. */
pfx_status pfx_judge_arrays(const pfx_trial *trial);

#endif
