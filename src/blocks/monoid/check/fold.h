/* One reduce or scan against its reference. */
#ifndef PFX_BLOCKS_MONOID_CHECK_FOLD_H
#define PFX_BLOCKS_MONOID_CHECK_FOLD_H

#include "check/trial.h"

typedef enum pfx_fold_kind { PFX_REDUCE, PFX_INCLUSIVE_SCAN, PFX_EXCLUSIVE_SCAN } pfx_fold_kind;

/* What a plan fixes. */
typedef struct pfx_fold_spec {
    pfx_reference reference;
    pfx_fold_kind kind;
    bool in_place, reverse;
    bool packed;       /* With `any_offset` and `shared_buffer`. */
    bool with_initial; /* In the descriptor. */
    uint64_t longest;  /* The capacity, and the greatest length to try. */
} pfx_fold_spec;

/* What may change from one job to the next. */
typedef struct pfx_fold_job {
    uint64_t count;
    const void *in;    /* NULL for the reference's own input. */
    uint64_t capacity; /* Of the arrays, if that is more than `count` or the GPU counts. */
    bool gpu_count, exact_buffers, with_total, initial_buffer, lend_scratch;
    uint32_t first_index;
} pfx_fold_job;

pfx_status pfx_plan_fold(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan **plan);
pfx_status pfx_try_fold(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan,
                        const pfx_fold_job *job);

/* The same through the calls on host arrays. */
pfx_status pfx_try_host_fold(pfx_checker *checker, const pfx_fold_spec *spec, uint64_t count);

/* Inputs of infinities, NaNs, zeros, subnormals and extremes, for the built-in monoids. */
pfx_status pfx_try_special_values(pfx_checker *checker, const pfx_fold_spec *spec, pfx_plan *plan);

#endif
