/* Types and operators, and how their elements lie in memory. */
#ifndef PREFIXA_MONOID_H
#define PREFIXA_MONOID_H

#include <prefixa/status.h>

/* Integers wrap. The narrow types, those of 8 and 16 bits, lie packed in memory. */
typedef enum pfx_type {
    PFX_DEFAULT_TYPE, /* As a `type` or a `key`, this is PFX_U32. */
    PFX_U32,
    PFX_I32,
    PFX_F32,
    PFX_U64,
    PFX_I64,
    PFX_F16, /* Accumulated in f32. */
    PFX_F64,
    PFX_U16,
    PFX_I16,
    PFX_U8,
    PFX_I8,
    PFX_BF16, /* The top half of an f32, and accumulated in one. */
} pfx_type;

/* AND, OR and XOR take integers. No type or operator needs a feature of the device.
 *
 * MIN, MAX and their ARG forms share one rule: a NaN beats every number, -0 ties with +0, and
 * the first of a tie wins. The ARG forms give `struct { value; uint32_t index; }`, with a 32-bit
 * value for a narrow type, and the index UINT32_MAX for no elements. With a descriptor's
 * `bare_indices` they give just the index, and with `last_of_tie` the last of a tie wins. */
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

/* In lower case: "u32", "argmin". NULL past the last. */
PFX_API const char *pfx_type_name(pfx_type type);
PFX_API const char *pfx_op_name(pfx_op op);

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

/* The members that every descriptor with a monoid has.
 *
 * A built-in monoid computes in the widest of the three types, where any float is wider than every
 * integer, and a narrow type stands for u32, i32 or f32. That is its `T`. Into `out_type`, floats
 * round to nearest, a min or a max saturates, and other integers wrap. The ARG forms take none.
 *
 * With `wgsl`, `type` and `op` are ignored. A narrow `in_type` or `out_type` then makes `lift`
 * take, or `finish` give, one element as a u32, an i32 or an f32. */
typedef struct pfx_monoid_desc {
    pfx_type type;
    pfx_op op;
    const char *wgsl;
    pfx_type in_type, out_type; /* How elements lie in `in` and `out`. Both default to `type`. */
} pfx_monoid_desc;

PFX_API pfx_status pfx_layout_elements(const pfx_monoid_desc *desc, pfx_monoid_layout *layout);

/* The layouts of the monoid in `wgsl` or, if that is NULL or only classifies events, of `op` over
 * `type`. */
PFX_API pfx_status pfx_layout_monoid(pfx_type type, pfx_op op, const char *wgsl,
                                     pfx_monoid_layout *layout);

#endif
