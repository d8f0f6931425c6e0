/* Segments: a reduce or a scan of each segment of `in`. The count is that of elements.
 *
 * A reduce writes one result for each segment. By flags or keys it writes their number to
 * `count_out`, and `out` and the optional `keys_out` have room for one for each element. */
#ifndef PREFIXA_SEGMENTS_H
#define PREFIXA_SEGMENTS_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

typedef enum pfx_segments {
    PFX_BY_OFFSETS, /* Segment i is from `offsets[i]` up to `offsets[i + 1]`, and may be empty. */
    PFX_BY_FLAGS,   /* One starts at the first element, and wherever `flags` is set. */
    PFX_BY_KEYS,    /* Runs of equal `keys_in`, as for unique. */
    PFX_BY_ROWS,    /* Each has `row_length` elements, but the last may be short. */
} pfx_segments;

typedef struct pfx_segmented_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;               /* The caller's own monoid, in place of `type` and `op`. */
    pfx_type in_type, out_type;     /* Of `in` and `out`. See pfx_monoid_desc. */
    bool exclusive;                 /* In a scan, leave element i out of result i. */
    bool reverse;                   /* Scan each segment from its end. */
    bool last_of_tie, bare_indices; /* For the ARG operators. See pfx_op. */

    pfx_segments by;
    bool byte_flags; /* Each flag is a byte, and not a u32. */
    pfx_type key;
    uint32_t row_length;
    uint32_t in_stride, out_stride; /* Elements from row to row. Default: no gaps. */

    /* For plans. Calls on host arrays heed only `in_place`: see pfx_arrays. */
    uint64_t capacity;         /* The largest count. */
    uint64_t segment_capacity; /* The most segments in `offsets`. Default: `capacity`. */
    bool in_place;             /* A scan's `out` may be the same range as `in`. */
    bool any_offset;           /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer;        /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_segmented_desc;

PFX_API pfx_status pfx_plan_segmented_reduce(pfx_device *device, const pfx_segmented_desc *desc,
                                             pfx_plan **plan);
PFX_API pfx_status pfx_plan_segmented_scan(pfx_device *device, const pfx_segmented_desc *desc,
                                           pfx_plan **plan);
PFX_API pfx_status pfx_segmented_reduce_arrays(pfx_device *device, const pfx_segmented_desc *desc,
                                               const pfx_arrays *arrays, size_t count);
PFX_API pfx_status pfx_segmented_scan_arrays(pfx_device *device, const pfx_segmented_desc *desc,
                                             const pfx_arrays *arrays, size_t count);

#endif
