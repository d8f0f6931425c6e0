/* Prefixa: GPU parallel primitives over any monoid. This header needs no GPU headers.
 *
 * Work has three lifetimes. A plan compiles kernels. A job attaches buffers to a plan. A job is
 * then run or recorded any number of times. For host arrays, one call does all three.
 *
 * Threads: devices share nothing. Calls on one device, or on its plans, jobs and buffers, must not
 * overlap, so lock around them. Recording is the exception: any number of threads may do it at
 * once.
 *
 * The zero value of every descriptor field is its default. */
#ifndef PREFIXA_PREFIXA_H
#define PREFIXA_PREFIXA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(PFX_BUILDING)
#define PFX_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define PFX_API __attribute__((visibility("default")))
#else
#define PFX_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum pfx_code {
    PFX_OK,
    PFX_ERROR_ARGUMENT,    /* The call is wrong on any device. */
    PFX_ERROR_SHADER,      /* The caller's WGSL is wrong. The message starts "line:column: ". */
    PFX_ERROR_UNSUPPORTED, /* This device or build lacks something that the call needs. */
    PFX_ERROR_LIMIT,       /* Too large. The message names the largest that fits. */
    PFX_ERROR_NO_DEVICE,
    PFX_ERROR_MEMORY, /* Out of host or GPU memory. The device stays usable. */
    PFX_ERROR_DEVICE_LOST,
    PFX_ERROR_DRIVER,
} pfx_code;

/* Returned by value, so that errors need no allocation and no state shared between threads. */
typedef struct pfx_status {
    pfx_code code;
    char message[508]; /* The cause and the fix. Empty for PFX_OK. */
} pfx_status;

/* ---- Devices ---- */

typedef struct pfx_device pfx_device;

typedef enum pfx_backend {
    PFX_BACKEND_ANY, /* Vulkan if it was built, else WebGPU. */
    PFX_BACKEND_VULKAN,
    PFX_BACKEND_WEBGPU,
} pfx_backend;

typedef enum pfx_feature {
    PFX_FEATURE_SUBGROUPS = 1 << 0, /* With ballots and shuffles. */
    PFX_FEATURE_F16 = 1 << 1,       /* f16 arithmetic in WGSL. PFX_F16 arrays do not need it. */
    PFX_FEATURE_F64 = 1 << 2,
    PFX_FEATURE_TIMESTAMPS = 1 << 3,
    PFX_FEATURE_IMMEDIATES = 1 << 4, /* Push constants. */
} pfx_feature;

typedef struct pfx_limits {
    uint64_t buffer_bytes;
    uint64_t binding_bytes;
    uint32_t workgroup_bytes;
    uint32_t workgroup_threads;
    uint32_t workgroups; /* In one dimension of a dispatch. */
    uint32_t storage_bindings;
} pfx_limits;

typedef struct pfx_capabilities {
    uint32_t features; /* pfx_feature bits. */
    pfx_limits limits;
    uint32_t offset_alignment;           /* Of storage and uniform bindings. */
    uint32_t subgroup_min, subgroup_max; /* Lanes; 0 without subgroups. */
} pfx_capabilities;

typedef enum pfx_device_kind {
    PFX_DEVICE_OTHER,
    PFX_DEVICE_DISCRETE,
    PFX_DEVICE_INTEGRATED,
    PFX_DEVICE_SOFTWARE,
} pfx_device_kind;

typedef struct pfx_report {
    char name[256];
    char driver[256];
    pfx_backend backend;
    pfx_device_kind kind;
    uint32_t vendor;          /* PCI vendor id. */
    pfx_capabilities offered; /* What the adapter can do. */
    pfx_capabilities granted; /* What Prefixa uses. */
    char subgroups_note[128]; /* Why subgroups were not granted. Empty if they were. */
} pfx_report;

/* Keeps compiled kernels from one run of a program to the next, on Vulkan. A name has 16
 * hexadecimal digits. An entry that is missing, stale or damaged is compiled again. Either function
 * may be NULL. They are called while opening and planning, until pfx_close. */
typedef struct pfx_store {
    /* Gives the entry's size, or 0 if there is none, and copies it to `to` if it fits. */
    size_t (*get)(void *context, const char *name, void *to, size_t capacity);
    /* Adds or replaces an entry. `data` lasts only for the call. */
    void (*put)(void *context, const char *name, const void *data, size_t size);
    void *context;
} pfx_store;

typedef struct pfx_options {
    uint32_t require;          /* pfx_feature bits whose absence is an error. */
    pfx_limits require_limits; /* Each limit must be at least this. */
    uint32_t disable;          /* pfx_feature bits to leave unused. */
    bool min_limits;           /* Keep to the least that Vulkan and WebGPU promise. */
    pfx_store store;
} pfx_options;

typedef struct pfx_open_desc {
    pfx_backend backend;
    const char *device; /* An index such as "1", or part of a name. NULL picks the best GPU. */
    pfx_options options;
} pfx_open_desc;

/* Opens a GPU with every feature and limit that it offers. `desc` may be NULL. */
PFX_API pfx_status pfx_open(const pfx_open_desc *desc, pfx_device **device);

/* Destroy the device's jobs, plans and buffers first. Every destructor accepts NULL. */
PFX_API void pfx_close(pfx_device *device);

PFX_API const pfx_report *pfx_device_report(const pfx_device *device);

/* Describes up to `capacity` adapters in index order, leaving `granted` zero, and counts all. */
PFX_API pfx_status pfx_list_devices(pfx_backend backend, pfx_report *reports, size_t capacity,
                                    size_t *count);

/* ---- Monoids ---- */

/* Integers wrap. On the GPU, 16-bit types are packed two to a word. */
typedef enum pfx_type {
    PFX_U32,
    PFX_I32,
    PFX_F32,
    PFX_U64,
    PFX_I64,
    PFX_F16, /* Accumulated in f32. */
    PFX_F64,
    PFX_U16, /* These two are for keys, and have no monoids. */
    PFX_I16,
} pfx_type;

/* AND, OR and XOR take integers. ADD and MUL of PFX_F64 need PFX_FEATURE_F64.
 *
 * MIN, MAX and their ARG forms share one rule: a NaN beats every number, -0 ties with +0, and
 * the first of a tie wins. The ARG forms give `struct { value; uint32_t index; }`, with a float
 * value for PFX_F16 and the index UINT32_MAX for no elements. */
typedef enum pfx_op {
    PFX_ADD,
    PFX_MUL,
    PFX_MIN,
    PFX_MAX,
    PFX_AND,
    PFX_OR,
    PFX_XOR,
    PFX_ARGMIN,
    PFX_ARGMAX,
} pfx_op;

enum {
    PFX_MAX_ELEMENT_BYTES = 256,
    PFX_MAX_WGSL_BYTES = 1 << 18,
};

/* Where the scalars of an element lie in memory, in the order of their declaration. */
typedef struct pfx_layout {
    uint32_t bytes; /* From one element to the next. */
    uint32_t scalar_count;
    struct {
        pfx_type type;
        uint32_t offset;
    } scalars[PFX_MAX_ELEMENT_BYTES / 4];
} pfx_layout;

typedef struct pfx_monoid_layout {
    pfx_layout in;    /* An input element: `In`, or `T` without `lift`. */
    pfx_layout value; /* `T`: what is combined, and the type of `initial` and `total`. */
    pfx_layout out;   /* An output element: `Out`, or `T` without `finish`. */
} pfx_monoid_layout;

/* The layouts of the monoid in `wgsl` or, if that is NULL or only classifies events, of `op` over
 * `type`. */
PFX_API pfx_status pfx_layout_monoid(pfx_type type, pfx_op op, const char *wgsl,
                                     pfx_monoid_layout *layout);

/* ---- Buffers ---- */

/* Bytes of a GPU buffer. Make one with pfx_buffer_range, pfx_vk_range or pfx_wgpu_range. */
typedef struct pfx_range {
    uint64_t buffer; /* The native handle. 0 means that there is no range. */
    uint64_t offset;
    uint64_t size;
} pfx_range;

/* GPU memory that the library owns, for callers with no engine of their own. */
typedef struct pfx_buffer pfx_buffer;

PFX_API pfx_status pfx_create_buffer(pfx_device *device, uint64_t bytes, pfx_buffer **buffer);
PFX_API void pfx_destroy_buffer(pfx_buffer *buffer);
PFX_API pfx_range pfx_buffer_range(const pfx_buffer *buffer);

/* `size` bytes from `offset` into `range`, cut short where `range` ends. */
PFX_API pfx_range pfx_slice(pfx_range range, uint64_t offset, uint64_t size);

/* These copy the whole range and wait. Its offset and size are multiples of 4. */
PFX_API pfx_status pfx_upload(pfx_device *device, pfx_range to, const void *from);
PFX_API pfx_status pfx_download(pfx_device *device, void *to, pfx_range from);

/* ---- Plans and jobs ---- */

typedef struct pfx_plan pfx_plan;
typedef struct pfx_job pfx_job;

/* Bits of the word that a job writes to `pfx_buffers.status`. */
enum {
    PFX_STATUS_COUNT_CLAMPED = 1 << 0, /* `count_in` or `segments_in` was too large. */
    PFX_STATUS_BAD_OFFSETS = 1 << 1,   /* They decrease or pass the count. Results mean nothing. */
};

/* The brackets of a stream of events that have no partner. */
typedef struct pfx_unmatched {
    uint32_t opens, closes;
} pfx_unmatched;

/* Arrays start at a multiple of `offset_alignment` and of 16 bytes unless the plan has
 * `any_offset`. Single values lie at any multiple of 4. Each primitive names the arrays it uses. */
typedef struct pfx_buffers {
    pfx_range in, out;
    pfx_range values_in, values_out;

    /* Optional on every primitive. */
    pfx_range count_in; /* A u32: the count, clamped to the one given when recording. */
    pfx_range status;   /* A u32 that receives PFX_STATUS bits, or 0. */
    pfx_range scratch;  /* pfx_plan_scratch_size bytes of anything. Default: the job's own. */

    /* Optional on reduce and scan, and `initial` on scan down and clip too. Both hold one `T`. */
    pfx_range initial; /* Takes the place of the descriptor's `initial`. */
    pfx_range total;   /* Receives the fold of the initial value and all elements. */

    /* For trees. All but `events` are optional. */
    pfx_range events;
    pfx_range depths, closes; /* From match: a u32 for each event. */
    pfx_range unmatched;      /* Receives a pfx_unmatched. */

    /* For select, unique and segments. */
    pfx_range flags;             /* A u32 or a byte for each element. Any but 0 is set. */
    pfx_range keys_in, keys_out; /* One key for each element, and for each run of equal keys. */
    pfx_range offsets;           /* u32s. Its size sets the number of segments: one less. */
    pfx_range segments_in;       /* A u32: the number of segments, clamped to that of `offsets`. */
    pfx_range rejected;          /* Receives what a partition leaves out of `out`. */
    pfx_range lengths;           /* Receives a u32 for each run of equal keys. */
    pfx_range count_out;         /* A u32 that receives the number of results in `out`. */

    /* For the caller's WGSL. */
    pfx_range params;     /* Its `var<uniform>`. */
    pfx_range extra[2];   /* Its `var<storage>`s, in the order of their declaration. */
    uint32_t first_index; /* The index of the first element, for `lift`, `finish` and ARG ops. */
} pfx_buffers;

typedef struct pfx_bytes {
    const void *data;
    size_t size;
} pfx_bytes;

/* The host's counterpart of pfx_buffers. A call that fails leaves every input as it was, even if
 * `out` is `in`, which then costs a copy. A descriptor with `in_place` gives up both. */
typedef struct pfx_arrays {
    const void *in;
    void *out;
    const void *values_in;
    void *values_out;
    void *total;
    const void *events;
    uint32_t *depths, *closes;
    pfx_unmatched *unmatched;
    const void *flags, *keys_in;
    const uint32_t *offsets; /* One more than `segment_count`. */
    size_t segment_count;
    void *keys_out, *rejected;
    uint32_t *lengths, *count_out;
    pfx_bytes params;
    pfx_bytes extra[2];
} pfx_arrays;

PFX_API uint64_t pfx_plan_scratch_size(const pfx_plan *plan);

/* Destroy the plan's jobs first. */
PFX_API void pfx_destroy_plan(pfx_plan *plan);

/* Compiles nothing and waits for nothing. The buffers must outlive the job. */
PFX_API pfx_status pfx_bind(pfx_plan *plan, const pfx_buffers *buffers, pfx_job **job);

/* The submissions that use the job must have finished. Its own scratch may stay with the plan, to
 * make the next pfx_bind quick, until the plan is destroyed or the library runs out of memory. */
PFX_API void pfx_destroy_job(pfx_job *job);

/* Runs a job over `count` elements and waits. `count` fits the plan's capacity and the arrays. */
PFX_API pfx_status pfx_run(pfx_job *job, uint64_t count);

/* Runs a job `runs` times, up to 2,048 in a submission, and gives the GPU's time for each run.
 * Needs PFX_FEATURE_TIMESTAMPS. */
PFX_API pfx_status pfx_time(pfx_job *job, uint64_t count, double *microseconds, size_t runs);

/* ---- Reduce: `out` receives one element, the fold of `in`. ---- */

typedef struct pfx_reduce_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;    /* The caller's own monoid, in place of `type` and `op`. */
    const void *initial; /* One `T` that goes before the first element. Copied. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_reduce_desc;

PFX_API pfx_status pfx_plan_reduce(pfx_device *device, const pfx_reduce_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_reduce(pfx_device *device, const pfx_reduce_desc *desc, const void *in,
                              void *out, size_t count);
PFX_API pfx_status pfx_reduce_arrays(pfx_device *device, const pfx_reduce_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

/* ---- Scan: element i of `out` is the fold of `in` up to i. ---- */

typedef struct pfx_scan_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;    /* The caller's own monoid, in place of `type` and `op`. */
    const void *initial; /* One `T` that goes before the first element. Copied. */
    bool exclusive;      /* Leave element i out of result i. */

    /* For plans. Calls on host arrays heed only `in_place`: see pfx_arrays. */
    uint64_t capacity;  /* The largest count. */
    bool in_place;      /* `out` may be the same range as `in`. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_scan_desc;

PFX_API pfx_status pfx_plan_scan(pfx_device *device, const pfx_scan_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_scan(pfx_device *device, const pfx_scan_desc *desc, const void *in,
                            void *out, size_t count);
PFX_API pfx_status pfx_scan_arrays(pfx_device *device, const pfx_scan_desc *desc,
                                   const pfx_arrays *arrays, size_t count);

/* ---- Sort: `out` receives the keys of `in` in order. It is stable in both directions. ---- */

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

    /* Look only at these bits, which is faster. An `end_bit` of 0 is the key's width. For signed
     * and float keys they are bits of the unsigned number that has the key's rank. */
    uint32_t begin_bit, end_bit;

    bool discard_keys; /* Only the values are wanted. There is no `out`. */

    /* For plans. Calls on host arrays heed only `in_place`: see pfx_arrays. */
    uint64_t capacity;  /* The largest count. */
    bool in_place;      /* The outputs may be the same ranges as the inputs. */
    bool lend_input;    /* With `discard_keys`: the job may overwrite `in`, to need less scratch. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes, or 8 for 64-bit ones. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_sort_desc;

PFX_API pfx_status pfx_plan_sort(pfx_device *device, const pfx_sort_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_sort(pfx_device *device, const pfx_sort_desc *desc, const void *in,
                            void *out, size_t count);
PFX_API pfx_status pfx_sort_arrays(pfx_device *device, const pfx_sort_desc *desc,
                                   const pfx_arrays *arrays, size_t count);

/* ---- Trees: `events` is a stream of opens, closes and leaves, nested to any depth. ----
 *
 * A close with no open changes nothing, and an open with no close runs to the end. If the
 * descriptor's WGSL has `fn classify(event: E, index: u32) -> u32`, then `events` is an array of
 * any type E, or of bytes given as u32s, and the function turns each into a pfx_event. */

/* Any other value is a leaf too. */
typedef enum pfx_event { PFX_LEAF, PFX_OPEN, PFX_CLOSE } pfx_event;

#define PFX_NO_EVENT UINT32_MAX /* -1 as an i32. */

/* Match. For each event, `out` receives the index of the innermost open before it that is not yet
 * closed, or PFX_NO_EVENT: a close gets its partner. `depths` counts the nodes around each event,
 * leaving out a bracket's own. `closes` has each open's partner, and else PFX_NO_EVENT. */
typedef struct pfx_match_desc {
    const char *wgsl; /* `classify`. */
    bool byte_events; /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_match_desc;

PFX_API pfx_status pfx_plan_match(pfx_device *device, const pfx_match_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_match(pfx_device *device, const pfx_match_desc *desc, const void *events,
                             uint32_t *parents, size_t count);
PFX_API pfx_status pfx_match_arrays(pfx_device *device, const pfx_match_desc *desc,
                                    const pfx_arrays *arrays, size_t count);

/* Scan down. An open or a leaf gets the fold of the payloads in `in` of the opens around it, the
 * outermost first, and then its own. A close has no payload, and gets the value in force after it.
 */
typedef struct pfx_scan_down_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;    /* A monoid in place of `type` and `op`, or `classify`, or both. */
    const void *initial; /* One `T`: the value at the root. Copied. */
    bool exclusive;      /* Each event gets the value in force before it. */
    bool byte_events;    /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_scan_down_desc;

PFX_API pfx_status pfx_plan_scan_down(pfx_device *device, const pfx_scan_down_desc *desc,
                                      pfx_plan **plan);
PFX_API pfx_status pfx_scan_down(pfx_device *device, const pfx_scan_down_desc *desc,
                                 const void *events, const void *in, void *out, size_t count);
PFX_API pfx_status pfx_scan_down_arrays(pfx_device *device, const pfx_scan_down_desc *desc,
                                        const pfx_arrays *arrays, size_t count);

/* Clip boxes: a scan down that intersects boxes of four numbers, x0, y0, x1, y1. The root is
 * unbounded. A result with no area, or under a box with a NaN, is 0, 0, 0, 0. */
typedef struct pfx_clip_desc {
    pfx_type type;       /* PFX_F32 or PFX_I32. It must be set. */
    const char *wgsl;    /* `classify`. */
    const void *initial; /* One box, in force at the root. Copied. */
    bool byte_events;    /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_clip_desc;

PFX_API pfx_status pfx_plan_clip(pfx_device *device, const pfx_clip_desc *desc, pfx_plan **plan);
PFX_API pfx_status pfx_clip(pfx_device *device, const pfx_clip_desc *desc, const void *events,
                            const void *in, void *out, size_t count);
PFX_API pfx_status pfx_clip_arrays(pfx_device *device, const pfx_clip_desc *desc,
                                   const pfx_arrays *arrays, size_t count);

/* Fold up. An open gets the fold of its payload in `in` and of all those up to its close, in order.
 * A leaf gets its own. A close has no payload, and gets the identity. */
typedef struct pfx_fold_up_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl; /* A monoid in place of `type` and `op`, or `classify`, or both. */
    bool byte_events; /* Events are bytes, not u32s. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_fold_up_desc;

PFX_API pfx_status pfx_plan_fold_up(pfx_device *device, const pfx_fold_up_desc *desc,
                                    pfx_plan **plan);
PFX_API pfx_status pfx_fold_up(pfx_device *device, const pfx_fold_up_desc *desc, const void *events,
                               const void *in, void *out, size_t count);
PFX_API pfx_status pfx_fold_up_arrays(pfx_device *device, const pfx_fold_up_desc *desc,
                                      const pfx_arrays *arrays, size_t count);

/* ---- Select: `out` receives some elements of `in`, in order, and `count_out` their number. ----
 *
 * `out` and `rejected` have room for every element, and are left as they were past the results. */

typedef struct pfx_select_desc {
    /* Declares `fn keep(x: In, index: u32) -> bool`, where In is the type of an element. If this is
     * NULL, the elements whose `flags` are set are kept. */
    const char *wgsl;
    pfx_type type;          /* Of the elements that go with flags, */
    uint32_t element_bytes; /* or their size, a multiple of 4. */
    bool byte_flags;        /* Each flag is a byte, and not a u32. */
    bool indices;           /* Write u32 indices in place of elements. Flags then need no `in`. */
    bool partition;         /* Write the others to `rejected`, in order too. */

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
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

    /* For plans. Calls on host arrays ignore these. */
    uint64_t capacity;  /* The largest count. */
    bool any_offset;    /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer; /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_unique_desc;

PFX_API pfx_status pfx_plan_unique(pfx_device *device, const pfx_unique_desc *desc,
                                   pfx_plan **plan);
PFX_API pfx_status pfx_unique_arrays(pfx_device *device, const pfx_unique_desc *desc,
                                     const pfx_arrays *arrays, size_t count);

/* ---- Segments: a reduce or a scan of each segment of `in`. The count is that of elements. ----
 *
 * A reduce writes one result for each segment. By flags or keys it writes their number to
 * `count_out`, and `out` and the optional `keys_out` have room for one for each element. */

typedef enum pfx_segments {
    PFX_BY_OFFSETS, /* Segment i is from `offsets[i]` up to `offsets[i + 1]`, and may be empty. */
    PFX_BY_FLAGS,   /* One starts at the first element, and wherever `flags` is set. */
    PFX_BY_KEYS,    /* Runs of equal `keys_in`, as for unique. */
    PFX_BY_ROWS,    /* Each has `row_length` elements, but the last may be short. */
} pfx_segments;

typedef struct pfx_segmented_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl; /* The caller's own monoid, in place of `type` and `op`. */
    bool exclusive;   /* In a scan, leave element i out of result i. */

    pfx_segments by;
    bool byte_flags; /* Each flag is a byte, and not a u32. */
    pfx_type key;
    uint32_t row_length;
    uint32_t in_stride, out_stride; /* Elements from row to row. Default: no gaps. */

    /* For plans. Calls on host arrays heed only `in_place`: see pfx_arrays. */
    uint64_t capacity;         /* The largest count. */
    uint64_t segment_capacity; /* The most segments in `offsets`. Default: `capacity`. */
    bool in_place;             /* A scan's `out` may be the same range as `in`. */
    bool any_offset;           /* Arrays may start at any multiple of 4 bytes. */
    bool shared_buffer;        /* On WebGPU, inputs may lie in a buffer that the job also writes. */
} pfx_segmented_desc;

PFX_API pfx_status pfx_plan_segmented_reduce(pfx_device *device, const pfx_segmented_desc *desc,
                                             pfx_plan **plan);
PFX_API pfx_status pfx_plan_segmented_scan(pfx_device *device, const pfx_segmented_desc *desc,
                                           pfx_plan **plan);
PFX_API pfx_status pfx_segmented_reduce_arrays(pfx_device *device, const pfx_segmented_desc *desc,
                                               const pfx_arrays *arrays, size_t count);
PFX_API pfx_status pfx_segmented_scan_arrays(pfx_device *device, const pfx_segmented_desc *desc,
                                             const pfx_arrays *arrays, size_t count);

/* ---- Collectives: subgroup and workgroup reduce and scan, for the caller's own kernels ---- */

typedef enum pfx_language { PFX_WGSL, PFX_GLSL } pfx_language;

typedef struct pfx_collectives_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;        /* The caller's own monoid, in place of `type` and `op`. */
    uint32_t workgroup_size; /* Invocations, 1 to the device's limit. */
    const char *prefix;      /* Starts every name in the source. Default: "pfx_". */
    pfx_language language;
} pfx_collectives_desc;

/* Gives source text that suits `device`. Release it with pfx_free. */
PFX_API pfx_status pfx_collectives(const pfx_device *device, const pfx_collectives_desc *desc,
                                   char **source);
PFX_API void pfx_free(void *memory);

#ifdef __cplusplus
}
#endif

#endif
