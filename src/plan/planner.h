/* What a primitive's planner builds with. It declares ports, reserves scratch, composes kernels
 * and lists steps. The first failure is kept and ends the plan, so these calls return no status. */
#ifndef PFX_PLAN_PLANNER_H
#define PFX_PLAN_PLANNER_H

#include "base/numbers.h"
#include "plan/plan.h"
#include "plan/tuning.h"

#define PFX_FIELD(desc, member, field_kind)                                                        \
    { #member, offsetof(desc, member), PFX_FIELD_##field_kind, NULL }
#define PFX_ENUM_FIELD(desc, member, namer)                                                        \
    { #member, offsetof(desc, member), PFX_FIELD_ENUM, namer }

const char *pfx_name_type(uint32_t type);
const char *pfx_name_op(uint32_t op);

enum {
    PFX_MAX_STEPS = 72,
    PFX_MAX_PARAMS_BYTES = 1 << 14, /* The least that a uniform binding may hold. */
};

/* Kernels index with 32 bits, and round counts up to whole tiles. */
#define PFX_MAX_COUNT (UINT32_MAX - (UINT64_C(1) << 20))

/* One of the caller's ranges, a region of scratch, or what the job keeps. Zero is no place. */
typedef struct pfx_place {
    pfx_role role;
    bool is_kept;
    uint64_t offset, bytes; /* In scratch. */
} pfx_place;

#define PFX_AT(name) ((pfx_place){.role = PFX_ROLE_##name})

/* How a kernel sees a place. See kernels/views. */
typedef enum pfx_view_kind {
    PFX_VIEW_WORDS,    /* NAME_load, NAME_store and NAME_is_bound, at any offset. */
    PFX_VIEW_PAIRS,    /* The same for elements of two words, aligned to 8 bytes. */
    PFX_VIEW_HALVES,   /* The same, written, but NAME_store takes 16-bit elements. */
    PFX_VIEW_WIDE,     /* An aligned array as quads, and as words. Takes two bindings. */
    PFX_VIEW_ATOMICS,  /* Scratch as array<atomic<u32>>. */
    PFX_VIEW_QUADS,    /* Scratch as array<vec4u>. */
    PFX_VIEW_DECLARED, /* By the caller's WGSL. */
} pfx_view_kind;

static inline bool pfx_view_has_start(pfx_view_kind kind) {
    return kind <= PFX_VIEW_HALVES;
}

typedef enum pfx_access { PFX_READ, PFX_WRITE } pfx_access;

typedef struct pfx_view {
    const char *name;
    pfx_view_kind kind;
    uint32_t binding;
    uint32_t arg; /* Where its start or its split goes. */
    pfx_place place;
} pfx_view;

/* A kernel while it is composed, and what binding needs to know of it later. */
typedef struct pfx_builder {
    pfx_planner *planner;
    uint32_t index;
    pfx_kernel *kernel;
    pfx_text directives, text;
    bool is_foreign;       /* It has no args, control or count. */
    const char *entry;     /* The function that `main` calls, if that is not `run`. */
    const pfx_view *alarm; /* Where the loop guard reports, if there is one. */
    uint32_t view_count, arg_count;
    uint32_t control_binding;
    pfx_view views[PFX_MAX_BINDINGS];
    const char *arg_names[PFX_MAX_ARGS];
} pfx_builder;

typedef enum pfx_condition { PFX_ALWAYS, PFX_IF_IN_PLACE, PFX_IF_APART } pfx_condition;

/* With a count on the GPU, the count given when recording decides which steps run. */
typedef struct pfx_step {
    const pfx_builder *builder;
    pfx_grid grid;
    pfx_condition condition;
    pfx_place places[PFX_MAX_BINDINGS];
    uint32_t args[PFX_MAX_ARGS];
} pfx_step;

/* The fields that every descriptor has, in one form or another. */
typedef struct pfx_usage {
    uint64_t capacity;
    bool in_place, any_offset, shared_buffer;
} pfx_usage;

/* What a recipe keeps for binding. The spare last builder and step absorb calls after a failure. */
typedef struct pfx_program {
    pfx_target target;
    pfx_usage usage;
    uint32_t max_row; /* Workgroups in one dimension. */
    const void *initial;
    uint32_t kept_bytes, kept_from_count;
    bool counts_itself; /* Its steps bind count_in and status, and need no step before them. */
    const pfx_builder *support;
    pfx_builder builders[PFX_MAX_KERNELS + 1];
    uint32_t step_count;
    pfx_step steps[PFX_MAX_STEPS + 1];
} pfx_program;

struct pfx_planner {
    const pfx_target *target;
    pfx_recipe *recipe;
    pfx_program *program;
    pfx_arena *arena; /* Released when planning ends. */
    pfx_status status;
};

/* Keeps the first failure. */
void pfx_note(pfx_planner *planner, pfx_status status);

/* ---- Ports and scratch (planner.c) ---- */

/* Comes first. */
void pfx_set_usage(pfx_planner *planner, pfx_usage usage);

/* An array's port also limits the capacity to what one binding holds. */
void pfx_add_port(pfx_planner *planner, pfx_role role, pfx_port port);
void pfx_add_user_ports(pfx_planner *planner, const pfx_user_code *code);
void pfx_limit_capacity(pfx_planner *planner, uint64_t largest);

/* The capacity, cut down to the limits so far: safe to compute with. */
uint64_t pfx_capacity(const pfx_planner *planner);

/* The most bytes that a view can span. */
uint64_t pfx_max_view_bytes(const pfx_planner *planner);

/* The most that all reservations may add up to, since scratch is one range of one buffer. */
uint64_t pfx_max_scratch_bytes(const pfx_planner *planner);

/* The most for a region that fits one view, and leaves half of the scratch to the others. */
uint64_t pfx_max_region_bytes(const pfx_planner *planner);

pfx_place pfx_reserve_scratch(pfx_planner *planner, uint64_t bytes);

/* Memory of the job's own, which starts as zeros and lasts from run to run. A plan has one such
 * place, which a later call resizes. A job that cannot reach `from_count` elements goes without. */
pfx_place pfx_reserve_kept(pfx_planner *planner, uint64_t bytes, uint32_t from_count);

/* Reads a descriptor's monoid under the prefix "user_", with the ports that its WGSL needs. */
pfx_status pfx_plan_monoid(pfx_planner *planner, pfx_type type, pfx_op op, const char *wgsl,
                           pfx_monoid *monoid);

/* ---- Steps (steps.c, launch.c) ---- */

uint32_t pfx_grid_groups(pfx_grid grid, uint64_t count);
pfx_grid pfx_bound_grid(pfx_grid grid, uint32_t segments);

/* Views start at the places given when they were added, and args at 0. */
pfx_step pfx_make_step(const pfx_builder *builder, pfx_grid grid);
pfx_step *pfx_append_step(pfx_step made);
pfx_step *pfx_add_step(const pfx_builder *builder, pfx_grid grid); /* Both at once. */

/* Does nothing if the kernel has no such arg. Binding sets "first_index" and "segments". */
void pfx_set_arg(pfx_step *step, const char *name, uint32_t value);
void pfx_attach(pfx_step *step, const char *view, pfx_place place);

/* ---- Kernels (builder.c) ---- */

/* A kernel has THREADS, kernels/kernel/entry.wgsl, `thread` and its `args`. */
pfx_builder *pfx_begin_kernel(pfx_planner *planner, const char *label, uint32_t threads);
void pfx_end_kernel(pfx_builder *builder);

void pfx_define(pfx_builder *builder, const char *name, uint32_t value);
void pfx_define_flag(pfx_builder *builder, const char *name, bool value);
void pfx_add_part(pfx_builder *builder, const char *part);

/* Adds a part with its placeholders NAME and ARRAY filled in. */
void pfx_add_part_for(pfx_builder *builder, const char *part, const char *name, const char *array);
uint32_t pfx_add_arg(pfx_builder *builder, const char *name);

/* WebGPU lets no dispatch both read and write one buffer through bindings of different access, so
 * a view of scratch, or of an array under `shared_buffer`, is writable there. A view that some
 * step attaches to scratch must therefore start there. */
void pfx_add_view(pfx_builder *builder, const char *name, pfx_view_kind kind, pfx_access access,
                  pfx_place place);
void pfx_add_user_code(pfx_builder *builder, const pfx_user_code *code);
uint32_t pfx_storage_bindings(const pfx_kernel *kernel);

/* ---- Drivers that cut loops short (loop_guard.c) ---- */

/* Where loops are guarded, so much follows each region of scratch, and what a job keeps. The alarm
 * lies in its middle, since a store that was clamped lands on its end. */
enum { PFX_ALARM_TAIL_BYTES = 64, PFX_ALARM_FROM_END = PFX_ALARM_TAIL_BYTES / 2 };

bool pfx_guards_loops(const pfx_target *target);
void pfx_add_loop_guard(pfx_builder *builder);

/* ---- Collectives (collectives.c) ---- */

/* workgroup_scan and workgroup_reduce, over the T that is in scope. */
void pfx_add_collectives(pfx_builder *builder);
uint32_t pfx_collectives_bytes(uint32_t threads, uint32_t value_bytes);

/* ---- Tasks that serve every primitive (support.c) ---- */

void pfx_add_support_kernel(pfx_planner *planner);

/* Scratch whose size follows the count. Sizes are multiples of 16 bytes. */
typedef struct pfx_growth {
    uint32_t fixed_bytes;
    uint32_t unit_bytes, unit_elements;
    uint32_t from_segments; /* As in pfx_grid. */
    uint32_t stop_count;    /* Unless 0, counts from this one on have no use for it. */
} pfx_growth;

/* Reserves it for the capacity, and adds a step that zeroes it from `from_count` elements on. */
pfx_place pfx_reserve_cleared(pfx_planner *planner, pfx_growth growth, uint32_t from_count);

/* Binding makes these steps when it needs them, and binds their source and destination. */
enum { PFX_SOURCE_VIEW, PFX_DESTINATION_VIEW };
pfx_step pfx_opening_step(const pfx_program *program);
pfx_step pfx_copy_step(const pfx_program *program, uint64_t bytes);

/* Passes an alarm on. The job's last report also sets the status, and clears `kept_bytes`. */
pfx_step pfx_report_step(const pfx_program *program, bool is_last, uint32_t kept_bytes);

#endif
