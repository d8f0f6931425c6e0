/* What the planner offers to executors. It calls no GPU API, and they know no algorithm.
 *
 *   description + target  ->  recipe    kernels to compile             (planning)
 *   recipe + buffers      ->  schedule  dispatches with their bindings (binding)
 *   dispatch + count      ->  launch    workgroups and immediates      (recording)
 *
 * Every argument is validated here. */
#ifndef PFX_PLAN_PLAN_H
#define PFX_PLAN_PLAN_H

#include "base/arena.h"
#include "plan/roles.h"
#include "shader/monoid.h"

enum {
    PFX_MAX_STORAGE_BINDINGS = 8,
    PFX_MAX_BINDINGS = 16,
    PFX_MAX_ARGS = 16, /* Words of immediates. */
    PFX_MAX_DYNAMIC_OFFSETS = 4,
    PFX_MAX_KERNELS = 12,
    PFX_ALIGNMENT = 256, /* The largest offset alignment that a device may ask for. */
};

/* ---- Targets ---- */

/* Who compiles the WGSL. */
typedef enum pfx_dialect {
    PFX_DIALECT_GLSL, /* src/glsl, for Vulkan. The others are WebGPU, with its binding rules. */
    PFX_DIALECT_TINT, /* Standard WGSL: Dawn and browsers. */
    PFX_DIALECT_NAGA, /* wgpu-native. */
} pfx_dialect;

typedef struct pfx_target {
    pfx_dialect dialect;
    pfx_device_kind kind;
    uint32_t vendor;
    pfx_capabilities granted; /* Vulkan pins pipelines to `subgroup_min` lanes where it can. */
    const char *tuning; /* For tests and sweeps: "tile.threads=64,chain.polls=2". May be NULL. */
} pfx_target;

/* Applies the caller's options to what an adapter offers, giving what to ask of it. */
pfx_status pfx_grant(const pfx_capabilities *offered, const pfx_options *options,
                     pfx_capabilities *granted);

/* The lower-case name of the pfx_feature with this bit number. NULL past the last. */
const char *pfx_feature_name(uint32_t bit);

/* ---- Primitives ---- */

typedef enum pfx_field_kind {
    PFX_FIELD_BOOL,
    PFX_FIELD_U32,
    PFX_FIELD_U64,
    PFX_FIELD_ENUM,  /* Named by `value_name`. */
    PFX_FIELD_WGSL,  /* A string: the caller's own code. */
    PFX_FIELD_VALUE, /* Points to the bytes of the port PFX_ROLE_INITIAL. */
} pfx_field_kind;

/* One member of a descriptor, so that caches and JavaScript can treat all primitives alike. */
typedef struct pfx_field {
    const char *name;
    size_t offset;
    pfx_field_kind kind;
    const char *(*value_name)(uint32_t value);
} pfx_field;

typedef struct pfx_planner pfx_planner;

typedef struct pfx_primitive {
    const char *name;
    size_t desc_size;
    const pfx_field *fields; /* Up to one with a NULL name. */
    pfx_status (*plan)(pfx_planner *planner, const void *desc);
} pfx_primitive;

/* A kernel of the caller's own, for the demo, probes, tests and benchmarks. It is a whole WGSL
 * module whose `main` may use `in` (read) at binding 0 and `out` (read_write) at binding 1 of
 * group 0. A job's count is its number of workgroups, in one dimension. */
typedef struct pfx_shader_desc {
    const char *wgsl;
    uint32_t workgroup_size;
} pfx_shader_desc;

extern const pfx_primitive pfx_reduce_primitive, pfx_scan_primitive, pfx_shader_primitive;
extern const pfx_primitive pfx_select_primitive, pfx_unique_primitive;
extern const pfx_primitive pfx_segmented_reduce_primitive, pfx_segmented_scan_primitive;
extern const pfx_primitive pfx_sort_primitive;
extern const pfx_primitive pfx_match_primitive, pfx_scan_down_primitive, pfx_clip_primitive,
    pfx_fold_up_primitive;

/* NULL if there is none by that name. */
const pfx_primitive *pfx_find_primitive(const char *name);

static inline const char *pfx_collectives_prefix(const pfx_collectives_desc *desc) {
    return desc->prefix ? desc->prefix : "pfx_";
}

/* WGSL for the caller's own kernels, whatever `desc->language` says. */
pfx_status pfx_compose_collectives(pfx_arena *arena, const pfx_target *target,
                                   const pfx_collectives_desc *desc, const char **wgsl);

/* A pfx_shader_desc for one workgroup. It writes zero to the first word of `out` if subgroups
 * behave as the target says, and otherwise the width that it saw. */
pfx_status pfx_compose_probe(pfx_arena *arena, const pfx_target *target, pfx_shader_desc *probe);

/* ---- Recipes ---- */

typedef enum pfx_binding_kind {
    PFX_BINDING_READ,
    PFX_BINDING_WRITE,
    PFX_BINDING_UNIFORM,
    PFX_BINDING_DYNAMIC_UNIFORM,
} pfx_binding_kind;

/* A pipeline to create. Equal `wgsl` means an equal kernel. Its entry point is `main`, and its
 * bindings are 0, 1, 2... of group 0, whether the text uses them or not. */
typedef struct pfx_kernel {
    const char *label;
    const char *wgsl;
    uint32_t threads;
    uint32_t immediate_bytes; /* 0 on a target without immediates. */
    uint32_t binding_count;
    pfx_binding_kind bindings[PFX_MAX_BINDINGS];
} pfx_kernel;

typedef enum pfx_port_kind {
    PFX_PORT_UNUSED,
    PFX_PORT_ARRAY,    /* `bytes` for each element of the count, padded to 4 in all. */
    PFX_PORT_VALUE,    /* `bytes` in all, padded to 4. */
    PFX_PORT_TABLE,    /* Of the caller's size, and at least `bytes`. */
    PFX_PORT_SEGMENTS, /* `bytes` for each segment, padded to 4 in all. */
    PFX_PORT_OFFSETS,  /* `bytes` for each segment and one more. Its size sets their number. */
} pfx_port_kind;

/* How much of an output array a job writes. */
typedef enum pfx_fill {
    PFX_FILL_ALL,
    PFX_FILL_COUNTED,   /* As many elements as `count_out` says, */
    PFX_FILL_UNCOUNTED, /* or the rest of the count. */
} pfx_fill;

/* Each `length` elements of the count take `width` of an array's, in rows `stride` apart. */
typedef struct pfx_rows {
    uint32_t length, width, stride;
} pfx_rows;

/* What a recipe asks of one role. */
typedef struct pfx_port {
    pfx_port_kind kind;
    uint32_t bytes;
    bool written;
    bool optional;
    bool in_pairs; /* Kernels move two words at once, so it starts at a multiple of 8 bytes. */
    pfx_role in_place_of; /* With the plan's `in_place`, this output may be that input. */
    pfx_fill fill;
    pfx_rows rows;      /* Zero for one element of the array to each of the count. */
    const char *scalar; /* What `keep` or `classify` reads there, if it is all of one type. */
} pfx_port;

/* Before padding, for any port but a table. UINT64_MAX if there is no such number. */
uint64_t pfx_port_bytes(const pfx_port *port, uint64_t count, uint64_t segments);

/* The largest count that an array of this size holds. */
uint64_t pfx_port_count(const pfx_port *port, uint64_t bytes);

/* For offsets on the host: `segments` and one more, into `count` elements. */
pfx_status pfx_check_offsets(const uint32_t *offsets, uint64_t segments, uint64_t count);

typedef struct pfx_recipe {
    const char *name;
    uint64_t capacity;
    uint64_t largest_capacity; /* That this description could have on this target. */
    uint64_t segment_capacity; /* If it has offsets. */
    uint64_t scratch_bytes;
    bool uses_index; /* Results depend on `first_index`, so indices must fit 32 bits. */
    pfx_port ports[PFX_ROLE_END];
    uint32_t kernel_count;
    pfx_kernel kernels[PFX_MAX_KERNELS];
    const struct pfx_program *program; /* The planner's own. */
    pfx_arena arena;
} pfx_recipe;

pfx_status pfx_make_recipe(const pfx_target *target, const pfx_primitive *primitive,
                           const void *desc, pfx_recipe **recipe);
void pfx_free_recipe(pfx_recipe *recipe);

/* ---- Schedules ---- */

/* A buffer that an executor creates, usable for storage, uniforms and indirect arguments. */
typedef struct pfx_buffer_spec {
    uint64_t bytes;
    const void *contents; /* What it holds at first, unless this is NULL. */

    /* Its contents are zeros, which kernels then write and poll, so it must lie near the GPU. An
     * executor may set it back to zeros between runs. */
    bool is_kept;
} pfx_buffer_spec;

/* Each device keeps these for all its jobs. */
enum { PFX_DEVICE_BUFFERS = 2 };
pfx_status pfx_device_buffers(pfx_arena *arena, pfx_buffer_spec specs[PFX_DEVICE_BUFFERS]);

typedef enum pfx_owner { PFX_OWNER_CALLER, PFX_OWNER_JOB, PFX_OWNER_DEVICE } pfx_owner;

/* Aligned, not empty and within the limits. Unless the caller owns it, `range.buffer` is an index
 * into the schedule's or the device's buffers. */
typedef struct pfx_binding {
    pfx_owner owner;
    pfx_range range;
} pfx_binding;

/* How a count becomes a number of workgroups. */
typedef struct pfx_grid {
    uint32_t per_group;  /* Elements for each workgroup. If 0, there are `max_groups`, or one. */
    uint32_t max_groups; /* For kernels that stride over their work; 0 for no bound. */
    uint32_t from_count; /* The dispatch is left out below this count, */
    uint32_t stop_count; /* and, unless this is 0, from this count on. */

    /* For work that also grows with the segments. Binding turns these into the other fields. */
    uint32_t segments_per_group; /* Unless this is 0, they have workgroups too: */
    uint32_t extra_groups;       /* this many. */
    uint32_t from_segments;      /* Unless this is 0, so many segments waive `from_count`. */
} pfx_grid;

typedef struct pfx_dispatch {
    uint32_t kernel;
    pfx_binding bindings[PFX_MAX_BINDINGS];
    bool writes_arguments; /* Later dispatches read its output as uniforms or indirectly. */
    bool indirect;
    pfx_binding arguments; /* Where an indirect dispatch finds its size. */

    /* The planner's own. */
    pfx_grid grid;
    uint32_t args[PFX_MAX_ARGS];
    bool counted_on_gpu;
} pfx_dispatch;

/* Each dispatch sees the writes of those before it. The recipe must outlive its schedules. */
typedef struct pfx_schedule {
    const pfx_recipe *recipe;
    uint64_t max_count;
    bool has_indirect; /* Some dispatch is. */
    pfx_binding alarm; /* Unless empty, a word that is not 0 after a run whose loops were cut. */
    uint32_t alarm_dispatches; /* So many only reset and report alarms, and run at every count. */
    uint32_t buffer_count;
    pfx_buffer_spec *buffers;
    uint32_t dispatch_count;
    pfx_dispatch *dispatches;
    pfx_arena arena;
} pfx_schedule;

pfx_status pfx_make_schedule(const pfx_recipe *recipe, const pfx_buffers *buffers,
                             pfx_schedule **schedule);
void pfx_free_schedule(pfx_schedule *schedule);

/* What a call that waits gives for a raised alarm, or for PFX_STATUS_LOOP_LIMIT. */
pfx_status pfx_loop_limit_error(void);

/* ---- Launches ---- */

typedef struct pfx_launch {
    uint32_t groups[3]; /* Unless the dispatch is indirect. */
    uint32_t immediates[PFX_MAX_ARGS];
    uint32_t dynamic_offset_count;
    uint32_t dynamic_offsets[PFX_MAX_DYNAMIC_OFFSETS];
} pfx_launch;

/* Call this before recording anything. */
pfx_status pfx_check_count(const pfx_schedule *schedule, uint64_t count);

/* False if this count leaves the dispatch out. Allocates nothing and changes nothing. */
bool pfx_make_launch(const pfx_schedule *schedule, uint32_t dispatch, uint32_t count,
                     pfx_launch *launch);

#endif
