/* Groups: the elements that share a key, wherever they lie in the array.
 *
 * With a number of `groups`, a key is a group's number. One that is negative, or not below that
 * number, is a stray: its element is in no group, and the job sets PFX_STATUS_OUT_OF_RANGE. */
#ifndef PREFIXA_GROUP_H
#define PREFIXA_GROUP_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

/* ---- Group: `out` receives the u32 indices of the keys of `in`, one group after another. ----
 *
 * Those of group g rise, and lie from `offsets_out[g]` up to `offsets_out[g + 1]`. Strays come
 * last, from `offsets_out[groups]` on, and rise too. */

typedef struct pfx_group_desc {
    uint32_t groups;
    pfx_type key; /* An integer type or, with `wgsl`, a narrow type for its elements. */

    /* Declares `fn key(x: In, index: u32) -> u32`, where In is the type of an element of `in`. */
    const char *wgsl;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_group_desc;

PFX_API pfx_status pfx_plan_group(pfx_device *device, const pfx_group_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_group_arrays(pfx_device *device, const pfx_group_desc *desc,
                                    const pfx_arrays *arrays, size_t count);

/* ---- Group offsets: `offsets_out` alone, for keys of `in` that are sorted by group. ----
 *
 * If they are not, each offset is some number up to the count. */

typedef struct pfx_group_offsets_desc {
    uint32_t groups;
    pfx_type key; /* An unsigned type. */

    /* The bits of a key that number its group. An `end_bit` of 0 is the key's width. */
    uint32_t begin_bit, end_bit;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_group_offsets_desc;

PFX_API pfx_status pfx_plan_group_offsets(pfx_device *device, const pfx_group_offsets_desc *desc,
                                          pfx_plan **plan);
PFX_API pfx_status pfx_group_offsets_arrays(pfx_device *device, const pfx_group_offsets_desc *desc,
                                            const pfx_arrays *arrays, size_t count);

/* ---- Group reduce: `out` receives the fold of each group of `in`, whose keys are `keys_in`. ----
 *
 * Operands keep their order, and `lift` and the ARG ops see an element's index in `in`. No result
 * would show a stray, so a call on host arrays fails if there is one. */

typedef struct pfx_group_reduce_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;           /* The caller's own monoid, in place of `type` and `op`. */
    pfx_type in_type, out_type; /* Of `in` and `out`. See pfx_monoid_desc. */
    pfx_type key;

    /* Unless this is 0, keys are integers and `out` has a result for each group, even an empty one.
     *
     * If it is 0, keys have any type and value, and are equal where the sort ties them. `out` then
     * receives a result for each distinct key, in rising order, `count_out` their number, and the
     * optional `keys_out` those keys. Both arrays have room for every element. */
    uint32_t groups;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity; /* The largest count. */
    bool any_offset; /* Arrays need not be aligned, but 64-bit elements start at a multiple of 8. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_group_reduce_desc;

PFX_API pfx_status pfx_plan_group_reduce(pfx_device *device, const pfx_group_reduce_desc *desc,
                                         pfx_plan **plan);
PFX_API pfx_status pfx_group_reduce_arrays(pfx_device *device, const pfx_group_reduce_desc *desc,
                                           const pfx_arrays *arrays, size_t count);

#endif
