/* One reduce or scan along an axis, against its reference. */
#ifndef PFX_BLOCKS_LINES_CHECK_TRIAL_H
#define PFX_BLOCKS_LINES_CHECK_TRIAL_H

#include "blocks/monoid/check/fold.h"

/* What the kernels depend on. */
typedef struct pfx_lines_spec {
    pfx_reference reference;
    pfx_fold_kind kind;
    bool in_place, reverse, last_of_tie, bare_indices;
    bool packed;   /* With `any_offset` and `shared_buffer`. */
    bool has_gaps; /* At every level, in `in` and in a scan's `out`. */
} pfx_lines_spec;

typedef enum pfx_initial_source {
    PFX_NO_INITIAL,
    PFX_SHARED_INITIAL, /* In the descriptor. */
    PFX_LINE_INITIALS   /* In a buffer, which overrules the descriptor's. */
} pfx_initial_source;

typedef struct pfx_lines_job {
    uint32_t outer, length, inner; /* An `inner` of 0 is for one line, planned with no axis. */
    uint64_t missing;              /* Elements that the count leaves out at the end. */
    const void *in;                /* NULL for the reference's own input. */
    pfx_initial_source initial;
    bool with_total, gpu_count, lend_scratch, exact_buffers;
    bool pads_only_rows; /* Of the gaps, keep just those between blocks. */
    bool on_host;
    uint32_t first_index;
} pfx_lines_job;

/* Makes a plan for the job's shape, and runs it. */
pfx_status pfx_try_lines(pfx_checker *checker, const pfx_lines_spec *spec,
                         const pfx_lines_job *job);

#endif
