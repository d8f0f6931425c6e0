/* A monoid as kernels see it: their module `user`. The built-in ones are WGSL too, and take the
 * same path as the caller's. */
#ifndef PFX_BLOCKS_MONOID_MONOID_H
#define PFX_BLOCKS_MONOID_MONOID_H

#include "blocks/elements/elements.h"
#include "core/plan/builder.h"
#include "core/plan/declare.h"

/* NULL past the last. */
const char *pfx_name_op(uint32_t op);

#define PFX_MONOID_OPTIONS(X)                                                                      \
    X(type, .names = pfx_name_type)                                                                \
    X(op, .names = pfx_name_op)                                                                    \
    X(wgsl) X(in_type, .names = pfx_name_type) X(out_type, .names = pfx_name_type)

/* Its module has T, In, Out, identity, combine, lift and finish, with T_pack, T_unpack, In_unpack
 * and Out_pack (see shape.h). The last two convert a narrow element, in the low bits of a word. */
typedef struct pfx_monoid {
    pfx_user_code code;
    pfx_monoid_layout layout;
    uint32_t value_bytes; /* Of T. */
    bool uses_index;
    bool ignores_in, gives_nothing; /* Of `lift` and `finish`. The layouts still have a type. */

    /* Known only of the library's own. */
    bool commutes;
    bool sums_floats;
    bool has_key;       /* Its module has `key_of`, and the greatest key wins. */
    bool loses_nans;    /* A NaN that goes in need not be the one that comes out. */
    bool converts_ends; /* `layout.value` is not T's. See monoid::ends. */
} pfx_monoid;

/* The first of these three that is set. */
typedef struct pfx_monoid_source {
    const char *wgsl;      /* The caller's. */
    const char *root;      /* Imports a monoid from one of the library's files, */
    const char *constants; /* which finds these in `plan`. */
    pfx_type type, in_type, out_type;
    pfx_op op;
    uint32_t higher_wins, bare_indices; /* See pfx_add_arg_options. Words leave no padding. */
} pfx_monoid_source;

#define PFX_MONOID_OF(desc)                                                                        \
    ((pfx_monoid_source){.wgsl = (desc)->wgsl,                                                     \
                         .type = (desc)->type,                                                     \
                         .in_type = (desc)->in_type,                                               \
                         .out_type = (desc)->out_type,                                             \
                         .op = (desc)->op})

#define PFX_ARG_OPTIONS(X) X(last_of_tie) X(bare_indices)

typedef struct pfx_arg_options {
    bool last_of_tie, bare_indices;
    bool is_reversed; /* The first of a tie is then the one with the higher index. */
} pfx_arg_options;

/* Refuses them for any monoid but argmin and argmax. */
pfx_status pfx_add_arg_options(pfx_monoid_source *source, pfx_arg_options options);

/* How to write a built-in monoid. */
typedef struct pfx_arithmetic {
    bool has_f64;        /* Otherwise it is done in integers. */
    bool plain_products; /* For code whose T the caller sees. */
} pfx_arithmetic;

pfx_arithmetic pfx_arithmetic_of(const pfx_target *target);

pfx_status pfx_read_monoid(pfx_arena *arena, pfx_monoid_source source, pfx_arithmetic arithmetic,
                           pfx_monoid *monoid);

/* Adds the ports of its buffers, and says which of `in` and `out` are idle. */
void pfx_add_monoid_ports(pfx_planner *planner, const pfx_monoid *monoid);

/* Checks and reads a monoid, unless the core remembers it, and adds its ports. */
pfx_status pfx_plan_monoid(pfx_planner *planner, pfx_monoid_source source,
                           const pfx_monoid **monoid);

/* The module `user`, with IN_BITS and OUT_BITS. `is_nested` is for a scan that
 * keeps the grouping of its sums: see monoid::pinned. */
void pfx_add_monoid(pfx_builder *kernel, const pfx_monoid *monoid, bool is_nested);

/* Whether the text has a tree's `classify` and no monoid, which `type` and `op` then give. */
bool pfx_only_classifies(pfx_arena *arena, const char *wgsl);

#endif
