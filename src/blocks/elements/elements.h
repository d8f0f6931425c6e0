/* Plans how elements lie in memory: the WGSL of this folder, and the types of the caller's. */
#ifndef PFX_BLOCKS_ELEMENTS_ELEMENTS_H
#define PFX_BLOCKS_ELEMENTS_ELEMENTS_H

#include "core/wgsl/types.h"
#include "core/wgsl/user.h"

/* u32, i32 or f32 for a narrow type, which is computed with as that. Otherwise the type itself. */
pfx_type pfx_widened_type(pfx_type type);

/* The instance of elements::number, to follow `import`. */
const char *pfx_number_module(pfx_arena *arena, pfx_type type);

/* Whether elements::convert goes from one to the other. */
pfx_status pfx_check_conversion(pfx_type source, pfx_type result);

/* An element that a function of the code takes or gives. */
typedef struct pfx_code_element {
    const pfx_signature *function;
    bool is_result;     /* It is then the code's `Out`, and otherwise its `In`. */
    pfx_type stored;    /* PFX_DEFAULT_TYPE if it lies in memory as its WGSL type does. */
    const char *option; /* That gave `stored`. */
    bool loses_nans;    /* A narrow NaN may become another. */
} pfx_code_element;

/* Declares `In` or `Out`, and its packing (see shape.h), which converts a narrow one. */
pfx_status pfx_add_element(pfx_user_code *code, pfx_code_element element, pfx_layout *layout);

#endif
