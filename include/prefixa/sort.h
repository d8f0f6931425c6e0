/* Sort: `out` receives the keys of `in` in order. It is stable in both directions. */
#ifndef PREFIXA_SORT_H
#define PREFIXA_SORT_H

#include <prefixa/job.h>
#include <prefixa/monoid.h>

/* What travels with each key, to `values_out`. */
typedef enum pfx_sort_values {
    PFX_NO_VALUES,
    PFX_VALUES_32, /* From `values_in`. */
    PFX_VALUES_64,
    PFX_INDICES, /* The u32 index that the key had in `in`. There is no `values_in`. */
} pfx_sort_values;

/* Floats are sorted as bits, on every device, and keep their bits: -0 ties with +0, and NaNs tie
 * with each other above +inf. */
typedef struct pfx_sort_desc {
    pfx_type key;
    pfx_sort_values values;
    bool descending;

    /* Declares one of two functions. With `fn key(x: In, index: u32)`, `in` holds elements of In,
     * and `out` receives their keys: u32s, i32s, f32s or vec2us, as `key` says. With
     * `fn less(a: T, b: T) -> bool`, both hold elements of T, and `key` is left out. */
    const char *wgsl;

    /* Look only at these bits, which is faster. An `end_bit` of 0 is the key's width. For signed
     * and float keys they are bits of the unsigned number that has the key's rank. */
    uint32_t begin_bit, end_bit;

    bool discard_keys; /* Only the values are wanted. There is no `out`. */

    /* In place of `values`: `values_in` has values of 1 or 2 bytes, or a multiple of 4 up to 256.
     */
    uint32_t value_bytes;

    /* Sort each line along an axis, or each segment that `offsets` describes, by itself. Indices
     * then count from its start. */
    uint32_t outer, length, inner;
    bool by_offsets;

    /* For plans. Calls on host arrays heed only `in_place`: see pfx_arrays. */
    uint64_t capacity;         /* The largest count. */
    uint64_t segment_capacity; /* The most segments in `offsets`. Default: `capacity`. */
    bool in_place;             /* The outputs may be the same ranges as the inputs. */
    bool lend_input; /* With `discard_keys`: the job may overwrite `in`, to need less scratch. */
    bool any_offset; /* Arrays may start at any multiple of 4 bytes or of a narrower size, but of 8
                        for 64 bits. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_sort_desc;

PFX_API pfx_status pfx_plan_sort(pfx_device *device, const pfx_sort_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_sort(pfx_device *device, const pfx_sort_desc *desc, const void *in,
                            void *out, size_t count);
PFX_API pfx_status pfx_sort_arrays(pfx_device *device, const pfx_sort_desc *desc,
                                   const pfx_arrays *arrays, size_t count);

#endif
