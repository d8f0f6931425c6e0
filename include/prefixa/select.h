/* Keeping some elements of an array: by flags, by a predicate, or one of each run. */
#ifndef PREFIXA_SELECT_H
#define PREFIXA_SELECT_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

/* ---- Select: `out` receives some elements of `in`, in order, and `count_out` their number. ----
 *
 * `out` and `rejected` have room for every element, and are left as they were past the results. */

typedef struct pfx_select_desc {
    /* Declares `fn keep(x: In, index: u32) -> bool`, where In is the type of an element. If this is
     * NULL, the elements whose `flags` are set are kept. */
    const char *wgsl;
    pfx_type type;          /* Of the elements that go with flags, or narrow ones for `keep`, */
    uint32_t element_bytes; /* or their size, a multiple of 4. */
    bool byte_flags;        /* Each flag is a byte, and not a u32. */
    bool indices;           /* Write u32 indices in place of elements. Flags then need no `in`. */
    bool partition;         /* Write the others to `rejected`, in order too. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_select_desc;

PFX_API pfx_status pfx_plan_select(pfx_device *device, const pfx_select_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_select_arrays(pfx_device *device, const pfx_select_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

/* ---- Unique: `out` receives the first of each run of equal elements of `in`. ----
 *
 * `count_out` receives the number of runs and `lengths`, which is optional, their lengths. Outputs
 * have room for every element. -0 equals +0, and all NaNs are equal. */

typedef struct pfx_unique_desc {
    pfx_type type;

    /* Sort first, so that `out` receives each distinct element once, in rising order, and `lengths`
     * how often it occurs. With `any_offset`, 64-bit elements then start at a multiple of 8. */
    bool unsorted;

    bool firsts;  /* Write to `firsts_out` the index in `in` at which each result first occurs. */
    bool inverse; /* Write to `inverse_out`, for each element of `in`, its index in `out`. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_unique_desc;

PFX_API pfx_status pfx_plan_unique(pfx_device *device, const pfx_unique_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_unique_arrays(pfx_device *device, const pfx_unique_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

#endif
