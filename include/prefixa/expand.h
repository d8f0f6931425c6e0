/* Expand: element i of `in`, a u32, says how many outputs owner i has. `out` receives each output's
 * owner, as a u32 and in order, and `count_out` the number of outputs.
 *
 * Outputs past `out_capacity` are left out, and PFX_STATUS_OUT_CLAMPED is set. `total`, which is
 * optional, receives their true number as a u64. Without it, a call on host arrays then fails.
 * Arrays are left as they were past the results. */
#ifndef PREFIXA_EXPAND_H
#define PREFIXA_EXPAND_H

#include <prefixa/job.h>

typedef struct pfx_expand_desc {
    uint64_t out_capacity; /* The elements that `out` and `ranks_out` have room for. */

    /* Take `offsets` in place of `in`: one more than the count of owners. Owner i has
     * `offsets[i + 1] - offsets[i]` outputs. */
    bool from_offsets;

    bool ranks; /* Write each output's place among its owner's, from 0, to `ranks_out`. */

    /* Declares `fn finish(owner: u32, rank: u32, index: u32) -> Out`, which is called once for each
     * output and gives element `index` of `out`. It may write the caller's own buffers, and if it
     * has no result there is no `out`. */
    const char *wgsl;

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count of owners. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_expand_desc;

PFX_API pfx_status pfx_plan_expand(pfx_device *device, const pfx_expand_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_expand_arrays(pfx_device *device, const pfx_expand_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

#endif
