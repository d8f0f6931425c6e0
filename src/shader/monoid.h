/* A monoid as kernels see it. The built-in ones are WGSL too, and take the same path. */
#ifndef PFX_SHADER_MONOID_H
#define PFX_SHADER_MONOID_H

#include "shader/types.h"
#include "shader/user.h"

/* After the code's prefix, its text has T, In, Out, identity, combine, lift and finish, and the
 * packing of the three types (see shape.h). An f16 element is the low half of a u32. */
typedef struct pfx_monoid {
    pfx_user_code code;
    pfx_monoid_layout layout;
    uint32_t value_bytes; /* Of T. */
    bool uses_index;

    /* Known only of built-in monoids. */
    bool commutes;
    bool sums_floats;
    bool is_scaled; /* T is a product with an exponent of its own, and `layout.value` is not T's. */
} pfx_monoid;

typedef struct pfx_monoid_source {
    const char *wgsl; /* If this is NULL, the monoid is `op` over `type`. */
    pfx_type type;
    pfx_op op;
    bool has_f64;        /* Otherwise its arithmetic is done in integers. */
    bool plain_products; /* For code whose T the caller sees. */
} pfx_monoid_source;

pfx_status pfx_read_monoid(pfx_arena *arena, pfx_monoid_source source, const char *prefix,
                           pfx_monoid *monoid);

/* After the code's prefix, its text has `keep`, In, and the packing of In. */
typedef struct pfx_predicate {
    pfx_user_code code;
    pfx_layout in;
    bool uses_index;
} pfx_predicate;

pfx_status pfx_read_predicate(pfx_arena *arena, const char *wgsl, const char *prefix,
                              pfx_predicate *predicate);

/* Whether the text has a tree's `classify` and no monoid, which `type` and `op` then give. */
bool pfx_only_classifies(pfx_arena *arena, const char *wgsl);

/* NULL past the last. */
const char *pfx_op_name(pfx_op op);

#endif
