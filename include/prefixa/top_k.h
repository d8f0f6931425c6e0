/* Top-k and the k-th element. Both give what a stable sort would, without the cost of one: ties go
 * to the lower index, and floats rank as in sort.h and keep their bits. */
#ifndef PREFIXA_TOP_K_H
#define PREFIXA_TOP_K_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

/* The best `k` keys of `in`, the best first. Each output is optional:
 *
 *     out         the keys
 *     values_out  their u32 indices
 *     count_out   a u32, the number of results
 *
 * If the count is less than `k`, there are only as many results, and no more is written. */
typedef struct pfx_top_k_desc {
    pfx_type key;
    uint32_t k;
    bool smallest; /* Otherwise the largest are the best, and NaNs are the largest of all. */

    /* NaNs rank last. If there are fewer than `k` numbers, NaNs fill the rest of `out` and
     * `values_out`, in the order of their indices, and `count_out` does not count them. */
    bool skip_nans;

    /* With a `length`, the array has the shape (outer, length, inner), and each line along `length`
     * has a top-k of its own. `k` is at most `length`. The results have the shape (outer, k,
     * inner), indices count along the line, and `count_out` has a u32 for each line. An `inner` of
     * 0 is 1. `outer` is needed only in place of `capacity`. */
    uint32_t outer, length, inner;

    /* For plans. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_top_k_desc;

PFX_API pfx_status pfx_plan_top_k(pfx_device *device, const pfx_top_k_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_top_k_arrays(pfx_device *device, const pfx_top_k_desc *desc,
                                    const pfx_arrays *arrays, size_t count);

/* The key that an ascending sort would put at the index `k`, from 0. `out` receives it, and
 * `values_out` its u32 index in `in`. Each is optional. If there is no such key, as in an empty
 * array, both receive all ones: the index is UINT32_MAX, and a float is a NaN. */
typedef struct pfx_kth_desc {
    pfx_type key;
    uint32_t k;

    /* Unless this is 0, the quantile k / parts is meant: the index k * (count - 1) / parts, rounded
     * down. The median has k = 1 and parts = 2. From `k` up to 65,536. */
    uint32_t parts;

    bool descending; /* Counts from the largest. */
    bool skip_nans;  /* As if the array had only its numbers. Indices stay those in `in`. */

    /* For plans, as above. */
    uint64_t capacity;
    bool any_offset, shared_buffer;
} pfx_kth_desc;

PFX_API pfx_status pfx_plan_kth(pfx_device *device, const pfx_kth_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_kth_arrays(pfx_device *device, const pfx_kth_desc *desc,
                                  const pfx_arrays *arrays, size_t count);

#endif
