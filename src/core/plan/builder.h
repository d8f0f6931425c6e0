/* Builds a kernel from a WGSL file. The file imports all the code that it needs. The planner gives
 * it constants and views, which it finds in the module `plan`, and the caller's code.
 *
 * Every name is a string that lasts, since equal requests are known by their addresses. */
#ifndef PFX_CORE_PLAN_BUILDER_H
#define PFX_CORE_PLAN_BUILDER_H

#include "core/plan/step.h"
#include "core/wgsl/user.h"

/* How a kernel sees a place. */
typedef enum pfx_view_kind {
    PFX_VIEW_WORDS,  /* A kernel::view of u32. */
    PFX_VIEW_PAIRS,  /* A kernel::view of vec2u, aligned to 8 bytes. */
    PFX_VIEW_PACKED, /* A kernel::packed_view. */

    /* A kernel::wide_view if arrays are aligned and the kernel has bindings enough, and otherwise
     * words, packed for a narrow output that may start anywhere. The constant ARRAYS_ARE_WIDE says
     * which. */
    PFX_VIEW_ARRAY,

    PFX_VIEW_ATOMICS,  /* A plain array<atomic<u32>>, for a region. */
    PFX_VIEW_QUADS,    /* A plain array<vec4u>, for what is aligned and has only whole quads. */
    PFX_VIEW_DECLARED, /* By the caller's WGSL. */
    PFX_VIEW_ABSENT,   /* A kernel::absent_view, which every view of an idle port becomes. */
} pfx_view_kind;

typedef enum pfx_access { PFX_READ, PFX_WRITE } pfx_access;

/* A constant or a view. Its size leaves no padding. */
typedef struct pfx_definition {
    const char *name;
    uint32_t value; /* Or a view's pfx_binding_kind. */
    uint16_t is_flag, view_kind;
} pfx_definition;

enum { PFX_MAX_CONSTANTS = 48, PFX_MAX_CODES = 2 };

typedef struct pfx_builder {
    pfx_planner *planner;
    const pfx_user_code *codes[PFX_MAX_CODES];
    pfx_place places[PFX_MAX_VIEWS];
    uint32_t view_count, constant_count;

    /* With the constants, this is all that the kernel's text depends on. */
    struct {
        const char *file, *label;
        uint64_t code_ids[PFX_MAX_CODES];
        uint16_t threads;
        uint8_t any_offset, reads_count;
        uint32_t spare_view; /* One more than the view that can hold an alarm. See alarms.h. */
        pfx_definition views[PFX_MAX_VIEWS];
    } key;
    pfx_definition constants[PFX_MAX_CONSTANTS];
} pfx_builder;

/* `file`, such as "scan::scan", has `fn work(group: u32)`. See kernel::entry. */
void pfx_begin_kernel(pfx_builder *builder, pfx_planner *planner, const char *file,
                      const char *label, uint32_t threads);

void pfx_define(pfx_builder *builder, const char *name, uint32_t value);
void pfx_define_flag(pfx_builder *builder, const char *name, bool value);

/* WebGPU lets no dispatch both read and write one buffer through bindings of different access, so
 * a view of scratch, or of an array under `shared_buffer`, is writable there. A view that some
 * step attaches to scratch must therefore start there. */
void pfx_add_view(pfx_builder *builder, const char *name, pfx_view_kind kind, pfx_access access,
                  pfx_place place);

/* The view through which single elements of this size can be stored. */
static inline pfx_view_kind pfx_element_view(uint32_t element_bytes) {
    return element_bytes % 4 ? PFX_VIEW_PACKED : PFX_VIEW_WORDS;
}

/* Makes the code a module of the kernel, and binds its buffers. */
void pfx_add_user_code(pfx_builder *builder, const pfx_user_code *code);

/* Adds the ports of the code's buffers. */
void pfx_add_user_ports(pfx_planner *planner, const pfx_user_code *code);

/* Lets the kernel settle `count_in` and `status` itself, where its step `is_alone` in the plan.
 * That saves the dispatch that opens a job. Call it after adding the other views: it does nothing
 * on WebGPU, or if the caller's buffers might need the bindings. */
void pfx_read_own_count(pfx_builder *builder, bool is_alone);

pfx_step pfx_end_kernel(pfx_builder *builder);

#endif
