/* Prefixa without a GPU API, for an engine that would run the kernels itself. Such an engine is an
 * executor: it creates pipelines and buffers and records dispatches, and knows no algorithm.
 *
 *   description + core   ->  recipe    kernels to compile             (planning)
 *   recipe + buffers     ->  schedule  dispatches with their bindings (binding)
 *   dispatch + count     ->  launch    workgroups and immediates      (recording)
 *
 * Every argument is validated here. Calls on one core and on its recipes must not overlap, but any
 * number of threads may make launches at once. The structs that it gives are for reading only. */
#ifndef PREFIXA_CORE_H
#define PREFIXA_CORE_H

#include <prefixa/collectives.h>
#include <prefixa/job.h>

enum {
    PFX_MAX_EXTENTS = 4,
    PFX_MAX_KERNELS = 32,  /* In a recipe. */
    PFX_MAX_BINDINGS = 24, /* Of a kernel. */
    PFX_MAX_ARGS = 16,     /* Words of immediates. */
    PFX_MAX_DYNAMIC_OFFSETS = 4,
    PFX_LEAST_STORAGE_BINDINGS = 8, /* That a device must allow. */
    PFX_ALIGNMENT = 256,            /* The largest offset alignment that a device may ask for. */
};

/* ---- Targets and cores ---- */

/* Who compiles the WGSL. */
typedef enum pfx_dialect {
    PFX_DIALECT_GLSL,    /* Prefixa's own translator, for Vulkan. The others have WebGPU's rules. */
    PFX_DIALECT_TINT,    /* Standard WGSL: Dawn and browsers. */
    PFX_DIALECT_NAGA,    /* wgpu and wgpu-native up to release 27, which have push constants. */
    PFX_DIALECT_NAGA_28, /* Their later releases, which have immediates. */
} pfx_dialect;

/* What the kernels are made for. */
typedef struct pfx_target {
    pfx_dialect dialect;
    pfx_device_kind kind;
    uint32_t vendor;
    pfx_capabilities granted; /* On Vulkan, pin pipelines to `subgroup_min` lanes if you can. */
    const char
        *tuning; /* For tests and sweeps: "tile.threads=64,look_back.polls=2". May be NULL. */
} pfx_target;

/* Applies the caller's options to what an adapter offers, giving what to ask of it. */
PFX_API pfx_status pfx_grant(const pfx_capabilities *offered, const pfx_options *options,
                             pfx_capabilities *granted);

/* The lower-case name of the pfx_feature with this bit number. NULL past the last. */
PFX_API const char *pfx_feature_name(uint32_t bit);

/* Plans for one target, and remembers the kernels that it has composed. It may be destroyed before
 * its recipes. */
typedef struct pfx_core pfx_core;

PFX_API pfx_status pfx_create_core(const pfx_target *target, pfx_core **core);
PFX_API void pfx_destroy_core(pfx_core *core);

/* ---- Roles ---- */

/* A role is one range of pfx_buffers, known by number. pfx_arrays has all but those marked GPU. */
#define PFX_ROLES(X) PFX_MARKED_ROLES(X, X)
#define PFX_MARKED_ROLES(X, GPU)                                                                   \
    X(IN, in)                                                                                      \
    X(OUT, out)                                                                                    \
    X(VALUES_IN, values_in)                                                                        \
    X(VALUES_OUT, values_out)                                                                      \
    GPU(COUNT_IN, count_in)                                                                        \
    GPU(STATUS, status)                                                                            \
    GPU(SCRATCH, scratch)                                                                          \
    X(INITIAL, initial)                                                                            \
    X(TOTAL, total)                                                                                \
    X(EVENTS, events)                                                                              \
    X(DEPTHS, depths)                                                                              \
    X(CLOSES, closes)                                                                              \
    X(UNMATCHED, unmatched)                                                                        \
    X(FLAGS, flags)                                                                                \
    X(KEYS_IN, keys_in)                                                                            \
    X(KEYS_OUT, keys_out)                                                                          \
    X(OFFSETS, offsets)                                                                            \
    GPU(SEGMENTS_IN, segments_in)                                                                  \
    X(REJECTED, rejected)                                                                          \
    X(LENGTHS, lengths)                                                                            \
    X(FIRSTS_OUT, firsts_out)                                                                      \
    X(INVERSE_OUT, inverse_out)                                                                    \
    X(OFFSETS_OUT, offsets_out)                                                                    \
    X(INDICES, indices)                                                                            \
    X(COUNT_OUT, count_out)                                                                        \
    X(SECOND_IN, second_in)                                                                        \
    X(SECOND_VALUES_IN, second_values_in)                                                          \
    GPU(SECOND_COUNT_IN, second_count_in)                                                          \
    X(RANKS_OUT, ranks_out)                                                                        \
    GPU(DISPATCH_OUT, dispatch_out)                                                                \
    X(EDGES, edges)                                                                                \
    X(OUTSIDE, outside)                                                                            \
    X(PARAMS, params)                                                                              \
    X(EXTRA_0, extra[0])                                                                           \
    X(EXTRA_1, extra[1])                                                                           \
    X(EXTRA_2, extra[2])                                                                           \
    X(EXTRA_3, extra[3])                                                                           \
    X(EXTRA_4, extra[4])                                                                           \
    X(EXTRA_5, extra[5])

#define PFX_ROLE_ENUMERATOR(name, member) PFX_ROLE_##name,
typedef enum pfx_role { PFX_ROLE_NONE, PFX_ROLES(PFX_ROLE_ENUMERATOR) PFX_ROLE_END } pfx_role;
#undef PFX_ROLE_ENUMERATOR

/* As the member is spelled: "count_in", "extra[0]". */
PFX_API const char *pfx_role_name(pfx_role role);
PFX_API pfx_range *pfx_role_range(pfx_buffers *buffers, pfx_role role);

/* ---- Primitives ---- */

typedef enum pfx_option_kind {
    PFX_OPTION_BOOL,
    PFX_OPTION_U32, /* An enum too. */
    PFX_OPTION_U64,
    PFX_OPTION_TEXT,  /* A string: the caller's own WGSL. */
    PFX_OPTION_VALUE, /* Points to the bytes of one value. */
    PFX_OPTION_F64,
} pfx_option_kind;

/* One member of a descriptor. */
typedef struct pfx_option {
    const char *name;
    size_t offset;
    pfx_option_kind kind;
    const char *(*names)(uint32_t value); /* Of an enum. Gives NULL past the last. */
    pfx_role role;                        /* The port that a value stands in for. */
    bool is_for_plans;                    /* It is about buffers, and changes no result. */
} pfx_option;

/* A length that the sizes of arrays follow. The first is the count, which is given when recording.
 * Each other is measured when binding, or else fixed by the plan. */
typedef struct pfx_extent {
    const char *name;
    const char *option;   /* That bounds or fixes it. If a bound is 0, it is the count's. */
    pfx_role measured_by; /* The array whose size sets it. */
    pfx_role read_from;   /* An optional u32 on the GPU that lowers it. Only for the first two. */
    size_t host_length;   /* If it is measured: the offset of its size_t in pfx_arrays. */
} pfx_extent;

typedef enum pfx_port_kind {
    PFX_PORT_UNUSED,
    PFX_PORT_ARRAY, /* `bytes` for each element, padded to 4 in all. */
    PFX_PORT_VALUE, /* `bytes` in all, padded to 4. */
    PFX_PORT_TABLE, /* Of the caller's size, and at least `bytes`. */
} pfx_port_kind;

/* How much of an output array a job writes. */
typedef enum pfx_fill {
    PFX_FILL_ALL,
    PFX_FILL_COUNTED,   /* As many elements as `count_out` says, */
    PFX_FILL_UNCOUNTED, /* or the rest of the count. */
} pfx_fill;

/* The extents' elements have the shape (any, length, inner), and an array holds (any, width, inner)
 * of them, at these strides. The last three may be 0 together, which stands for 1. */
typedef struct pfx_rows {
    uint32_t length, width, stride;
    uint32_t inner, width_stride, inner_stride;
} pfx_rows;

/* Whether the array has elements between those that it holds. */
PFX_API bool pfx_rows_have_gaps(pfx_rows rows);

/* An option, and a bit for each of its values that is meant. A pointer counts as 0 or 1. */
typedef struct pfx_when {
    const char *option; /* NULL for always. */
    uint32_t values;
} pfx_when;

/* What a primitive asks of one role. */
typedef struct pfx_port {
    pfx_role role;
    pfx_port_kind kind;
    pfx_when when;
    bool written, optional;
    pfx_role in_place_of; /* With the plan's `in_place`, this output may be that input. */

    /* An array has as many elements as these extents together, a bit for each, and `more`. */
    uint32_t extents, more;
    pfx_fill fill;
    bool is_offsets; /* Its u32s must not decrease, nor pass the count unless they follow it. */

    /* These may depend on the description, so only a recipe is sure to have them. */
    uint32_t bytes;
    bool
        is_idle; /* No kernel touches it. Such an input may be given, and such an output may not. */
    bool is_updated; /* An output whose earlier contents the job adds to, or leaves in part. */
    bool in_pairs;   /* Kernels move two words at once, so it starts at a multiple of 8 bytes. */
    pfx_rows rows;   /* Zero for one element of the array to each of the extents'. */
    bool broadcasts; /* An input array that may have just one element, which then serves for all. */
    uint32_t carry_bytes; /* Its size where `pfx_buffers.carries` names it. */
} pfx_port;

struct pfx_planner;

/* Each list ends with an entry of zeros. Every primitive also has the ports `status` and `scratch`,
 * those that its extents are read from, and those that the caller's WGSL declares. */
typedef struct pfx_primitive {
    const char *name;
    size_t desc_size;
    const pfx_option *options;
    const pfx_extent *extents;
    const pfx_port *ports; /* Of those with one role, the first whose `when` holds is used. */
    bool streams; /* It may run in pieces, each one's `total` being the `initial` of the next. */
    pfx_status (*plan)(struct pfx_planner *planner, const void *desc); /* The core's own. */
} pfx_primitive;

/* These give NULL if there is no such thing. */
PFX_API const pfx_primitive *pfx_primitive_at(size_t index);
PFX_API const pfx_primitive *pfx_find_primitive(const char *name);
PFX_API const pfx_option *pfx_find_option(const pfx_primitive *primitive, const char *name);

/* Before padding, for any port but a table. UINT64_MAX if there is no such number. */
PFX_API uint64_t pfx_port_bytes(const pfx_port *port, const uint64_t extents[PFX_MAX_EXTENTS]);

/* The largest that one extent may be, beside the others, in an array of this size. */
PFX_API uint64_t pfx_port_extent(const pfx_port *port, uint64_t bytes, uint32_t which,
                                 const uint64_t extents[PFX_MAX_EXTENTS]);

/* For a port that `is_offsets`, on the host: `segments` and one more, into `count` elements. */
PFX_API pfx_status pfx_check_offsets(const uint32_t *offsets, uint64_t segments, uint64_t count);

/* The same for a part of them, which starts at their index `first`. */
PFX_API pfx_status pfx_check_offsets_from(uint64_t first, const uint32_t *offsets,
                                          uint64_t segments, uint64_t count);

/* ---- Kernels that are no primitive's ---- */

/* A whole WGSL module whose `main` may use `in` (read) at binding 0 and `out` (read_write) at
 * binding 1 of group 0. A job's count is its number of workgroups, in one dimension. */
typedef struct pfx_shader_desc {
    const char *wgsl;
    uint32_t workgroup_size;
} pfx_shader_desc;

/* Takes a pfx_shader_desc. */
PFX_API const pfx_primitive *pfx_shader_primitive(void);

/* A shader for one workgroup. It writes zero to the first word of `out` if subgroups behave as the
 * target says, and otherwise the width that it saw. Release its `wgsl` with pfx_free. */
PFX_API pfx_status pfx_compose_probe(const pfx_target *target, pfx_shader_desc *probe);

/* pfx_collectives in WGSL, whatever `desc->language` says. Release it with pfx_free. */
PFX_API pfx_status pfx_compose_collectives(const pfx_target *target,
                                           const pfx_collectives_desc *desc, char **wgsl);

/* ---- Recipes ---- */

typedef enum pfx_binding_kind {
    PFX_BINDING_READ,
    PFX_BINDING_WRITE,
    PFX_BINDING_UNIFORM,
    PFX_BINDING_DYNAMIC_UNIFORM,
} pfx_binding_kind;

/* A pipeline to create. Its entry point is `main`, and its bindings are 0, 1, 2... of group 0,
 * whether the text uses them or not. Equal `wgsl` means an equal kernel. */
typedef struct pfx_kernel {
    const char *label;
    const char *wgsl;
    uint64_t id; /* Among one core's kernels, an equal id means equal text. Never 0. */
    uint32_t threads;
    uint32_t immediate_bytes; /* 0 on a target without immediates. */
    uint32_t binding_count;
    pfx_binding_kind bindings[PFX_MAX_BINDINGS];
} pfx_kernel;

typedef struct pfx_recipe {
    const pfx_primitive *primitive;
    uint64_t capacities[PFX_MAX_EXTENTS];
    uint64_t largest[PFX_MAX_EXTENTS]; /* Capacities that this description could have. */
    uint64_t scratch_bytes;
    bool uses_index;   /* Results depend on `first_index`, so indices must fit 32 bits. */
    bool heeds_status; /* Calls on host arrays must read its status word. */
    bool is_whole;     /* It cannot run in pieces, even if the primitive `streams`. */
    pfx_port ports[PFX_ROLE_END];
    uint32_t kernel_count;
    const pfx_kernel *kernels[PFX_MAX_KERNELS];
} pfx_recipe;

/* `desc` is the primitive's descriptor, such as a pfx_scan_desc. */
PFX_API pfx_status pfx_make_recipe(pfx_core *core, const pfx_primitive *primitive, const void *desc,
                                   pfx_recipe **recipe);
PFX_API void pfx_free_recipe(pfx_recipe *recipe);

/* ---- Schedules ---- */

/* A buffer that an executor creates, usable for storage, uniforms and indirect arguments. */
typedef struct pfx_buffer_spec {
    uint64_t bytes;
    const void *contents; /* What it holds at first, unless this is NULL. */

    /* Its contents are zeros, which kernels then write and poll, so it must lie near the GPU. An
     * executor may set it back to zeros between executions. */
    bool is_persistent;
} pfx_buffer_spec;

/* Each device has these for all its jobs. Their contents last as long as the core. */
enum { PFX_DEVICE_BUFFERS = 2 };
PFX_API void pfx_device_buffers(const pfx_core *core, pfx_buffer_spec specs[PFX_DEVICE_BUFFERS]);

typedef enum pfx_owner { PFX_OWNER_CALLER, PFX_OWNER_JOB, PFX_OWNER_DEVICE } pfx_owner;

/* Aligned, not empty and within the limits. Unless the caller owns it, `range.buffer` is an index
 * into the schedule's or the device's buffers. */
typedef struct pfx_binding {
    pfx_owner owner;
    pfx_range range;
} pfx_binding;

typedef struct pfx_dispatch {
    uint32_t kernel;             /* An index into the recipe's. */
    const pfx_binding *bindings; /* One for each of the kernel's. */
    bool writes_arguments;       /* Later dispatches read its output as uniforms or indirectly. */
    bool indirect;
    pfx_binding arguments; /* Where an indirect dispatch finds its size. */
} pfx_dispatch;

/* Each dispatch must see the writes of those before it. The recipe must outlive its schedules. */
typedef struct pfx_schedule {
    const pfx_recipe *recipe;
    uint64_t min_count, max_count; /* The first is 0 until the schedule is narrowed. */
    bool has_indirect;             /* Some dispatch is. */
    pfx_binding
        alarm; /* Unless empty, a word that is not 0 after the driver has cut loops short. */
    uint32_t alarm_dispatches; /* So many only reset and report alarms, at every count. */
    uint32_t buffer_count;
    pfx_buffer_spec *buffers;
    uint32_t dispatch_count;
    pfx_dispatch *dispatches;
} pfx_schedule;

/* A range's `buffer` is any number but 0 by which the executor knows one of the caller's. */
PFX_API pfx_status pfx_make_schedule(const pfx_recipe *recipe, const pfx_buffers *buffers,
                                     pfx_schedule **schedule);
PFX_API void pfx_free_schedule(pfx_schedule *schedule);

/* Drops the dispatches that this count leaves out, so that their kernels need not be compiled. The
 * schedule then serves only the counts around it that need none of them. */
PFX_API pfx_status pfx_narrow_schedule(pfx_schedule *schedule, uint64_t count);

/* What a call on host arrays gives for the word that its job left in `status`. */
PFX_API pfx_status pfx_status_error(uint32_t word);

/* What a call that waits gives for a raised alarm, or for PFX_STATUS_LOOP_LIMIT. */
PFX_API pfx_status pfx_loop_limit_error(void);

/* ---- Launches ---- */

typedef struct pfx_launch {
    uint32_t groups[3]; /* Unless the dispatch is indirect. */
    uint32_t immediates[PFX_MAX_ARGS];
    uint32_t dynamic_offset_count;
    uint32_t dynamic_offsets[PFX_MAX_DYNAMIC_OFFSETS];
} pfx_launch;

/* Call this before recording anything. */
PFX_API pfx_status pfx_check_count(const pfx_schedule *schedule, uint64_t count);

/* False if this count leaves the dispatch out. Allocates nothing and changes nothing. */
PFX_API bool pfx_make_launch(const pfx_schedule *schedule, uint32_t dispatch, uint32_t count,
                             pfx_launch *launch);

/* ---- Calls on host arrays ---- */

/* A call takes arrays in the host's memory through a primitive, in one piece or several. The core
 * decides all that could change a result, and touches no array. See docs/executors.md. */

/* The size of an array that is as large as the call needs. A double holds it exactly. */
#define PFX_ANY_SIZE ((1ULL << 53) - 1)

typedef struct pfx_call_desc {
    /* Here a range's `buffer` is any number but 0 that tells blocks of memory apart. */
    pfx_buffers arrays;

    /* A bit for each of `extents` that is given. The others are measured from the arrays, whose
     * lengths must then agree. Those that the description fixes are ignored. */
    uint32_t known;
    uint64_t extents[PFX_MAX_EXTENTS];
} pfx_call_desc;

/* What a call does with one role. */
typedef struct pfx_passage {
    pfx_port port;
    uint64_t bytes;        /* Of the caller's array, from its start, that the call uses. */
    bool has_buffer;       /* The role needs a buffer on the GPU, */
    uint64_t buffer_bytes; /* and so much of it is bound. This may be 0. */
    bool needs_copy;       /* Send from a copy, since early results would land on later input. */
    bool needs_backup;     /* It lies on an input: copy it, and put it back if the call fails. */
    uint32_t word;         /* Unless 0, what to write to the buffer before the first piece. */
} pfx_passage;

typedef struct pfx_call {
    uint64_t extents[PFX_MAX_EXTENTS];

    /* Plan with the option of each extent at least this large. 0 for one to leave as it is. */
    uint64_t capacities[PFX_MAX_EXTENTS];

    /* Floats are grouped by piece, so its length follows only from the description and target. */
    uint64_t piece_length, piece_count;
    bool is_reversed, uses_index;
    uint64_t most_offset; /* The count to give pfx_check_offsets. */
    pfx_passage passages[PFX_ROLE_END];
} pfx_call;

/* `recipe` is that of `desc` with no option that `is_for_plans` but its capacities, which may be
 * any but 0, and with no value. Values, such as `initial`, are among the arrays. */
PFX_API pfx_status pfx_make_call(const pfx_core *core, const pfx_recipe *recipe, const void *desc,
                                 const pfx_call_desc *given, pfx_call *call);

/* Bytes from `offset` in the caller's array go to the start of a buffer, or come from there. */
typedef struct pfx_move {
    pfx_role buffer; /* Bind the buffer of that role to this one, unless it is PFX_ROLE_NONE. */
    uint64_t offset;
    uint64_t sent, received; /* Before the job, and after it. */
} pfx_move;

typedef struct pfx_call_piece {
    uint32_t count;
    uint32_t first_index, carries; /* For pfx_buffers. */
    pfx_move moves[PFX_ROLE_END];
} pfx_call_piece;

/* If the role `status` has a passage, the executor supplies its array, one u32, and
 * gives it to pfx_status_error once it has arrived.
 *
 * Run them in order. A piece's results may arrive after later pieces were sent. */
PFX_API void pfx_make_piece(const pfx_call *call, uint64_t index, pfx_call_piece *piece);

/* No piece receives an output unless its fill is PFX_FILL_ALL. Once `count_out` has arrived, this
 * gives how much to fetch of each other one. */
PFX_API uint64_t pfx_counted_bytes(const pfx_call *call, pfx_role role, uint32_t count_out);

/* ---- The caller's WGSL ---- */

/* For a language whose arrays have types, so that it can refuse one of the wrong type. */
typedef struct pfx_wgsl_contents {
    bool only_classifies; /* It has `classify` and no monoid, which it leaves to `type` and `op`. */

    /* What its resources, `keep`, `less` and `classify` take. For a monoid, see pfx_layout_monoid.
     */
    struct {
        uint64_t bytes; /* Of one element. 0 if the WGSL says nothing of this role. */
        uint32_t types; /* A bit for the pfx_type of each scalar. */
    } roles[PFX_ROLE_END];
} pfx_wgsl_contents;

PFX_API pfx_status pfx_inspect_wgsl(const char *wgsl, pfx_wgsl_contents *contents);

#endif
