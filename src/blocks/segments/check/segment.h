/* One segmented reduce or scan against its reference. */
#ifndef PFX_BLOCKS_SEGMENTS_CHECK_SEGMENT_H
#define PFX_BLOCKS_SEGMENTS_CHECK_SEGMENT_H

#include "blocks/monoid/check/fold.h"
#include "check/cases/marked.h"

typedef struct pfx_segments_spec {
    pfx_marked_spec marked;
    pfx_reference reference;
    pfx_fold_kind kind;
    pfx_segmented_desc desc; /* Without the monoid, the kind and the capacities. */
} pfx_segments_spec;

/* For the members of `marked`. */
pfx_status pfx_plan_segments_spec(pfx_checker *checker, const void *segments, pfx_plan **plan);
pfx_status pfx_attempt_segments(pfx_attempt *a, const void *spec);
pfx_status pfx_attempt_bad_offsets(pfx_attempt *a, const void *spec);

/* Sums that do round: each is close to its sum in f64, and has the same bits in every run, also
 * when workgroups must help each other. */
pfx_status pfx_check_segment_rounding(pfx_checker *checker, const void *segments);

#endif
