/* Trees: `events` is a stream of opens, closes and leaves, nested to any depth.
 *
 * A close with no open changes nothing, and an open with no close runs to the end. If the
 * descriptor's WGSL has `fn classify(event: E, index: u32) -> u32`, then `events` is an array of
 * any type E, or of bytes given as u32s, and the function turns each into a pfx_event. */
#ifndef PREFIXA_TREES_H
#define PREFIXA_TREES_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

/* Any other value is a leaf too. */
typedef enum pfx_event { PFX_LEAF, PFX_OPEN, PFX_CLOSE } pfx_event;

#define PFX_NO_EVENT UINT32_MAX /* -1 as an i32. */

/* ---- Match ---- */

/* For each event, `out` receives the index of the innermost open before it that is not yet closed,
 * or PFX_NO_EVENT: a close gets its partner. `depths` counts the nodes around each event, leaving
 * out a bracket's own. `closes` has each open's partner, and else PFX_NO_EVENT. */
typedef struct pfx_match_desc {
    const char *wgsl; /* `classify`. */
    bool byte_events; /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_match_desc;

PFX_API pfx_status pfx_plan_match(pfx_device *device, const pfx_match_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_match(pfx_device *device, const pfx_match_desc *desc, const void *events,
                             uint32_t *parents, size_t count);
PFX_API pfx_status pfx_match_arrays(pfx_device *device, const pfx_match_desc *desc,
                                    const pfx_arrays *arrays, size_t count);

/* ---- Scan down ---- */

/* An open or a leaf gets the fold of the payloads in `in` of the opens around it, the outermost
 * first, and then its own. A close has no payload, and gets the value in force after it. */
typedef struct pfx_scan_down_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;           /* A monoid in place of `type` and `op`, or `classify`, or both. */
    pfx_type in_type, out_type; /* Of `in` and `out`. See pfx_monoid_desc. */
    const void *initial;        /* One `T`: the value at the root. Copied. */
    bool exclusive;             /* Each event gets the value in force before it. */
    bool byte_events;           /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_scan_down_desc;

PFX_API pfx_status pfx_plan_scan_down(pfx_device *device, const pfx_scan_down_desc *desc,
                                      pfx_plan **plan);
PFX_API pfx_status pfx_scan_down(pfx_device *device, const pfx_scan_down_desc *desc,
                                 const void *events, const void *in, void *out, size_t count);
PFX_API pfx_status pfx_scan_down_arrays(pfx_device *device, const pfx_scan_down_desc *desc,
                                        const pfx_arrays *arrays, size_t count);

/* ---- Clip boxes ---- */

/* A scan down that intersects boxes of four numbers, x0, y0, x1, y1. The root is unbounded.
 * A result with no area, or under a box with a NaN, is 0, 0, 0, 0. */
typedef struct pfx_clip_desc {
    pfx_type type;       /* PFX_F32 or PFX_I32. It must be set. */
    const char *wgsl;    /* `classify`. */
    const void *initial; /* One box, in force at the root. Copied. */
    bool byte_events;    /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_clip_desc;

PFX_API pfx_status pfx_plan_clip(pfx_device *device, const pfx_clip_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_clip(pfx_device *device, const pfx_clip_desc *desc, const void *events,
                            const void *in, void *out, size_t count);
PFX_API pfx_status pfx_clip_arrays(pfx_device *device, const pfx_clip_desc *desc,
                                   const pfx_arrays *arrays, size_t count);

/* ---- Fold up ---- */

/* An open gets the fold of its payload in `in` and of all those up to its close, in order.
 * A leaf gets its own. A close has no payload, and gets the identity. */
typedef struct pfx_fold_up_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;           /* A monoid in place of `type` and `op`, or `classify`, or both. */
    pfx_type in_type, out_type; /* Of `in` and `out`. See pfx_monoid_desc. */
    bool byte_events;           /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_fold_up_desc;

PFX_API pfx_status pfx_plan_fold_up(pfx_device *device, const pfx_fold_up_desc *desc,
                                    pfx_plan **plan);
PFX_API pfx_status pfx_fold_up(pfx_device *device, const pfx_fold_up_desc *desc, const void *events,
                               const void *in, void *out, size_t count);
PFX_API pfx_status pfx_fold_up_arrays(pfx_device *device, const pfx_fold_up_desc *desc,
                                      const pfx_arrays *arrays, size_t count);

#endif
