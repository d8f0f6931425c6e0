/* Moving elements by `indices`, which has a u32 for each element of the count. The array that they
 * point into is the table, and its size sets its length.
 *
 * An index that is past the table touches nothing, and sets PFX_STATUS_OUT_OF_RANGE. A call on host
 * arrays then gives an error. It takes the table's length from `table_count`. */
#ifndef PREFIXA_GATHER_H
#define PREFIXA_GATHER_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

/* ---- Gather: `out[i] = in[indices[i]]` ---- */

typedef struct pfx_gather_desc {
    pfx_type type;          /* Of the elements, */
    uint32_t element_bytes; /* or their size, any up to PFX_MAX_ELEMENT_BYTES. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;       /* The largest count. */
    uint64_t table_capacity; /* The longest `in`. Default: the same. */
    bool any_offset;         /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer;      /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_gather_desc;

PFX_API pfx_status pfx_plan_gather(pfx_device *device, const pfx_gather_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_gather_arrays(pfx_device *device, const pfx_gather_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

/* ---- Scatter: `out[indices[i]] = in[i]`. Of equal indices the last wins. ----
 *
 * Elements of `out` that no index names are left as they were. */

typedef struct pfx_scatter_desc {
    pfx_type type;          /* Of the elements, */
    uint32_t element_bytes; /* or their size, any up to PFX_MAX_ELEMENT_BYTES. */

    /* A promise that no index comes twice, which is faster and needs no scratch. If one does, its
     * element of `out` receives a mixture of the bits that were sent there. */
    bool unique_indices;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;       /* The largest count. */
    uint64_t table_capacity; /* The longest `out`. Default: the same. */
    bool any_offset;         /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer;      /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_scatter_desc;

PFX_API pfx_status pfx_plan_scatter(pfx_device *device, const pfx_scatter_desc *desc,
                                    pfx_plan **plan);
PFX_API pfx_status pfx_scatter_arrays(pfx_device *device, const pfx_scatter_desc *desc,
                                      const pfx_arrays *arrays, size_t count);

#endif
