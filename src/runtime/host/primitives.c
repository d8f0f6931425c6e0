/* The public calls on host arrays. */
#include "runtime/host/host.h"

#define X(name, desc_type)                                                                         \
    pfx_status pfx_##name##_arrays(pfx_device *device, const desc_type *desc,                      \
                                   const pfx_arrays *arrays, size_t count) {                       \
        return pfx_call_on_host(device,                                                            \
                                &(pfx_host_call){&pfx_##name##_declaration, desc, arrays, count}); \
    }
#include "primitives.inc"

pfx_status pfx_reduce(pfx_device *device, const pfx_reduce_desc *desc, const void *in, void *out,
                      size_t count) {
    return pfx_reduce_arrays(device, desc, &(pfx_arrays){.in = in, .out = out}, count);
}

pfx_status pfx_scan(pfx_device *device, const pfx_scan_desc *desc, const void *in, void *out,
                    size_t count) {
    return pfx_scan_arrays(device, desc, &(pfx_arrays){.in = in, .out = out}, count);
}

pfx_status pfx_map(pfx_device *device, const pfx_map_desc *desc, const void *in, void *out,
                   size_t count) {
    return pfx_map_arrays(device, desc, &(pfx_arrays){.in = in, .out = out}, count);
}

pfx_status pfx_sort(pfx_device *device, const pfx_sort_desc *desc, const void *in, void *out,
                    size_t count) {
    return pfx_sort_arrays(device, desc, &(pfx_arrays){.in = in, .out = out}, count);
}

pfx_status pfx_match(pfx_device *device, const pfx_match_desc *desc, const void *events,
                     uint32_t *parents, size_t count) {
    return pfx_match_arrays(device, desc, &(pfx_arrays){.events = events, .out = parents}, count);
}

pfx_status pfx_scan_down(pfx_device *device, const pfx_scan_down_desc *desc, const void *events,
                         const void *in, void *out, size_t count) {
    return pfx_scan_down_arrays(device, desc, &(pfx_arrays){.events = events, .in = in, .out = out},
                                count);
}

pfx_status pfx_clip(pfx_device *device, const pfx_clip_desc *desc, const void *events,
                    const void *in, void *out, size_t count) {
    return pfx_clip_arrays(device, desc, &(pfx_arrays){.events = events, .in = in, .out = out},
                           count);
}

pfx_status pfx_fold_up(pfx_device *device, const pfx_fold_up_desc *desc, const void *events,
                       const void *in, void *out, size_t count) {
    return pfx_fold_up_arrays(device, desc, &(pfx_arrays){.events = events, .in = in, .out = out},
                              count);
}
