/* A function of the caller's that looks at one element: `fn NAME(x: In, index: u32) -> RESULT`. */
#ifndef PFX_BLOCKS_ELEMENTS_FUNCTION_H
#define PFX_BLOCKS_ELEMENTS_FUNCTION_H

#include "core/plan/builder.h"

/* It must last, since the core knows it by its address. */
typedef struct pfx_function_form {
    const char *name, *result;
    const char *usage; /* For messages. */
} pfx_function_form;

/* The module `user` has the function, In, and the packing of In. */
typedef struct pfx_element_function {
    pfx_user_code code;
    pfx_layout in;
    bool uses_index;
} pfx_element_function;

/* Checks and reads it, unless the core remembers it, and adds the ports of its buffers. A narrow
 * `type` is how the elements are stored, and any other is ignored. */
pfx_status pfx_plan_element_function(pfx_planner *planner, const pfx_function_form *form,
                                     const char *wgsl, pfx_type type,
                                     const pfx_element_function **function);

#endif
