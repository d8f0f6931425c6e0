/* Search: for each value of `in`, `out` receives a u32: how many keys of `second_in` go before it.
 *
 * `second_in` is sorted, and its size sets its length. If it is not sorted, each result is some
 * number up to that length. */
#ifndef PREFIXA_SEARCH_H
#define PREFIXA_SEARCH_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

typedef struct pfx_search_desc {
    pfx_type key;     /* Of both inputs. Floats rank as in the sort. */
    const char *wgsl; /* In place of `key`: declares `fn less(a: T, b: T) -> bool`. */
    bool descending;
    bool upper;     /* Count the keys that tie with the value too. Default: the lower bound. */
    bool is_sorted; /* A promise that `in` is sorted too, which is much faster. */

    /* Unless these are 0, both inputs are rows of these lengths, and a value is sought in the row
     * that has its own row's number. A row that `second_in` lacks, or has only in part, is empty.
     */
    uint32_t row_length, second_row_length;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;        /* The largest count. */
    uint64_t second_capacity; /* The longest `second_in`. Default: the same. */
    bool any_offset;          /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer;       /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_search_desc;

PFX_API pfx_status pfx_plan_search(pfx_device *device, const pfx_search_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_search_arrays(pfx_device *device, const pfx_search_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

#endif
