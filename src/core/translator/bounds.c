/* Keeps the caller's indices in range, as WGSL promises and Vulkan does not. The library's own
 * functions stay in range by themselves, and have no registers to spare. */
#include "core/translator/translator.h"

gl_value pfx_gl_clamp_index(translator *t, gl_value whole, gl_value index) {
    uint32_t count = whole.type->count;
    if ((index.numbers && count > 0) || t->current->is_library)
        return index;
    /* A runtime-sized array is a variable or a member of one, so naming it again has no effect.
     * Binding demands one element, but NVIDIA's driver reports none for a very large range. The
     * subtraction then wraps, and so leaves valid indices alone. */
    const char *last = count > 0 ? FORMAT(t, "%uu", count - 1) : "uint($1.length()) - 1u";
    gl_value operands[] = {index, whole};
    return pfx_gl_apply(t, &(gl_call){index.at, operands, count > 0 ? 1 : 2}, t->scalars[U32],
                        FORMAT(t, "min(uint($0), %s)", last));
}
