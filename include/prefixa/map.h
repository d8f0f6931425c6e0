/* Map: element i of `out` is made from element i of `in`. */
#ifndef PREFIXA_MAP_H
#define PREFIXA_MAP_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

typedef struct pfx_map_desc {
    /* Declares a monoid's `lift`, its `finish`, or both, and needs nothing else of a monoid. Each
     * is called once for each element. */
    const char *wgsl;

    /* With `wgsl`, these are as in pfx_monoid_desc. Without, the map converts the first to the
     * second, which defaults to it. Floats round to nearest, and integers wrap. A float that
     * becomes an integer drops its fraction and saturates, and a NaN gives 0. Between an integer
     * and a float, both have at most 32 bits. */
    pfx_type in_type, out_type;

    /* For plans. Calls on host arrays heed only `in_place`: see pfx_arrays. */
    uint64_t capacity;  /* The largest count. */
    bool in_place;      /* `out` may be the same range as `in`. */
    bool any_offset;    /* Arrays need not be aligned: see pfx_buffers. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_map_desc;

/* Sets `in` and `out`. A map has no `value`. */
PFX_API pfx_status pfx_layout_map(const pfx_map_desc *desc, pfx_monoid_layout *layout);

PFX_API pfx_status pfx_plan_map(pfx_device *device, const pfx_map_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_map(pfx_device *device, const pfx_map_desc *desc, const void *in, void *out,
                           size_t count);
PFX_API pfx_status pfx_map_arrays(pfx_device *device, const pfx_map_desc *desc,
                                  const pfx_arrays *arrays, size_t count);

#endif
