/* Merge: `out` receives the keys of `in` and of `second_in`, which are both sorted, in order.
 *
 * On a tie the key of `in` goes first. The count is the length of `in`, and the size of `second_in`
 * sets its own. Inputs that are not sorted give unspecified elements, and do no other harm. */
#ifndef PREFIXA_MERGE_H
#define PREFIXA_MERGE_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

typedef struct pfx_merge_desc {
    pfx_type key;     /* Floats rank as in the sort. */
    const char *wgsl; /* In place of `key`: declares `fn less(a: T, b: T) -> bool`. */
    bool descending;

    /* Unless this is 0, values go from `values_in` and `second_values_in` to `values_out`. It is 1,
     * 2 or a multiple of 4 up to 256. */
    uint32_t value_bytes;

    /* `values_out` receives each key's u32 index, those of `second_in` following those of `in`. */
    bool indices;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;        /* The largest count. */
    uint64_t second_capacity; /* The longest `second_in`. Default: the same. */
    bool any_offset;          /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer;       /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_merge_desc;

PFX_API pfx_status pfx_plan_merge(pfx_device *device, const pfx_merge_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_merge_arrays(pfx_device *device, const pfx_merge_desc *desc,
                                    const pfx_arrays *arrays, size_t count);

/* Where the scalars of the T of `less` lie in memory. It needs no device. */
PFX_API pfx_status pfx_layout_less(const char *wgsl, pfx_layout *layout);

#endif
