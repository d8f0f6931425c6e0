/* How WGSL lays a type out in memory. */
#ifndef PFX_SHADER_SHAPE_H
#define PFX_SHADER_SHAPE_H

#include "core/wgsl/outline.h"

typedef struct pfx_scalar {
    const char *name;
    char suffix;   /* As in vec3f. */
    pfx_type type; /* A bool is stored as a u32. */
    uint32_t bytes;
} pfx_scalar;

typedef struct pfx_member {
    const pfx_token *name;
    const struct pfx_shape *shape;
    uint64_t offset;
    const struct pfx_member *next;
} pfx_member;

/* One of a scalar, a struct, and a list: a vector, a matrix or an array. */
typedef struct pfx_shape {
    uint64_t bytes; /* Counts one element of an array that has no length. */
    uint32_t alignment;
    const pfx_scalar *scalar;
    const pfx_member *members;
    const struct pfx_shape *element;
    uint64_t length; /* 0 for an array that has none. */
} pfx_shape;

/* Reads the type at `*cursor` and moves past it. */
pfx_status pfx_read_shape(pfx_outline *outline, const pfx_token **cursor, const pfx_shape **shape);

/* From one element of an array to the next. */
uint64_t pfx_shape_stride(const pfx_shape *shape);

bool pfx_shapes_match(const pfx_shape *a, const pfx_shape *b);

/* Lists the scalars of an element type, and prints its conversions to and from words of memory:
 *
 *     const NAME_WORDS: u32
 *     fn NAME_pack(value: NAME) -> array<u32, NAME_WORDS>
 *     fn NAME_unpack(words: array<u32, NAME_WORDS>) -> NAME
 *
 * Errors point at `where`. */
pfx_status pfx_print_packing(pfx_text *text, const char *name, const pfx_shape *shape,
                             const pfx_token *where, pfx_layout *layout);

#endif
