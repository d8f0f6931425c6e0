/* Reduce and scan, over a whole array or along an axis.
 *
 * With an axis, the array has the shape (outer, length, inner) in C order, and each of its
 * `outer * inner` lines is folded by itself. The count is still that of elements, so the last lines
 * may be short. `initial` and `total` in pfx_buffers then hold a `T` for each line. */
#ifndef PREFIXA_SCAN_H
#define PREFIXA_SCAN_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

/* ---- Reduce: `out` receives the fold of `in`, or of each line. ---- */

typedef struct pfx_reduce_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;               /* The caller's own monoid, in place of `type` and `op`. */
    pfx_type in_type, out_type;     /* Of `in` and `out`. See pfx_monoid_desc. */
    const void *initial;            /* One `T` that goes before the first element. Copied. */
    bool last_of_tie, bare_indices; /* For the ARG operators. See pfx_op. */

    /* All zero for no axis. `inner` is 1 by default. `outer` gives the default capacity, and is
     * otherwise needed only if `length` is 0. */
    uint32_t outer, length, inner;

    /* In elements, and each at least the span of what lies inside it. Default: no gaps. */
    uint32_t in_outer_stride, in_length_stride, in_inner_stride;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_reduce_desc;

PFX_API pfx_status pfx_plan_reduce(pfx_device *device, const pfx_reduce_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_reduce(pfx_device *device, const pfx_reduce_desc *desc, const void *in,
                              void *out, size_t count);
PFX_API pfx_status pfx_reduce_arrays(pfx_device *device, const pfx_reduce_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

/* ---- Scan: element i of `out` is the fold of `in` up to i. ---- */

typedef struct pfx_scan_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;           /* The caller's own monoid, in place of `type` and `op`. */
    pfx_type in_type, out_type; /* Of `in` and `out`. See pfx_monoid_desc. */
    const void *initial;        /* One `T` that goes before the first element. Copied. */
    bool exclusive;             /* Leave element i out of result i. */
    bool reverse;               /* As if the array were reversed, scanned, and reversed again. */
    bool last_of_tie, bare_indices; /* For the ARG operators. See pfx_op. */

    /* As for a reduce. */
    uint32_t outer, length, inner;
    uint32_t in_outer_stride, in_length_stride, in_inner_stride;
    uint32_t out_outer_stride, out_length_stride, out_inner_stride;

    /* For plans. Calls on host arrays heed only `in_place`: see pfx_arrays. */
    uint64_t capacity;  /* The largest count. */
    bool in_place;      /* `out` may be the same range as `in`. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_scan_desc;

PFX_API pfx_status pfx_plan_scan(pfx_device *device, const pfx_scan_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_scan(pfx_device *device, const pfx_scan_desc *desc, const void *in,
                            void *out, size_t count);
PFX_API pfx_status pfx_scan_arrays(pfx_device *device, const pfx_scan_desc *desc,
                                   const pfx_arrays *arrays, size_t count);

#endif
