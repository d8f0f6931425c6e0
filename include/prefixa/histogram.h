/* Histogram: `out` receives a u32 for each bin, the number of elements of `in` that fall in it.
 * `outside`, which is optional, receives the number that fall in none. Counts wrap.
 *
 * By default the elements are integers, and each is the number of its bin. A range, `edges` or
 * `wgsl` places them otherwise. A bin includes its left edge, and the last its right edge too.
 * Comparisons are exact, -0 equals +0, and a NaN is outside. */
#ifndef PREFIXA_HISTOGRAM_H
#define PREFIXA_HISTOGRAM_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

typedef struct pfx_histogram_desc {
    pfx_type type; /* Of the elements. With `wgsl`, only a narrow one matters. */
    uint32_t bins; /* At least 1. */

    /* Unless all four are 0, bins of equal width cover the range from `low` to `high`. Their edges
     * are real numbers, and are not rounded. */
    double low, high;
    double low_rest, high_rest; /* Added to those, for 64-bit integers that no double holds. */

    bool given_edges; /* The array `edges` has `bins + 1` elements, which must not decrease. */

    /* Declares `fn bin(x: In, index: u32) -> u32`, where In is the type of an element. A result
     * from `bins` on is outside. */
    const char *wgsl;

    bool weights;    /* Each element counts as its u32 or i32 of `values_in`, and not as 1. */
    bool accumulate; /* Add to what `out` and `outside` hold. Default: replace it. */

    /* Unless both are 0, `in` has `outer` rows of `length` elements. Each row has its own `bins`
     * counts in `out`, and its own u32 in `outside`. */
    uint32_t outer, length;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. Default with rows: all of them. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_histogram_desc;

PFX_API pfx_status pfx_plan_histogram(pfx_device *device, const pfx_histogram_desc *desc,
                                      pfx_plan **plan);
PFX_API pfx_status pfx_histogram_arrays(pfx_device *device, const pfx_histogram_desc *desc,
                                        const pfx_arrays *arrays, size_t count);

#endif
