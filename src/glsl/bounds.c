/* Keeps the caller's indices in range, as WGSL promises and Vulkan does not. The library's own
 * parts stay in range by themselves, and have no registers to spare. */
#include "glsl/translator.h"

#include "base/strings.h"
#include "shader/user.h"

#include <string.h>

bool pfx_gl_is_callers(const translator *t, const gl_symbol *declaration) {
    if (!t->prefix)
        return true;
    const pfx_token *name = declaration->name;
    if (!name || !pfx_starts_with(name->text, t->prefix))
        return false;
    const char *rest = name->text + strlen(t->prefix);
    return pfx_starts_with(rest, PFX_USER_PREFIX) || pfx_starts_with(rest, PFX_CLASSIFIER_PREFIX);
}

gl_value pfx_gl_clamp_index(translator *t, gl_value whole, gl_value index) {
    uint32_t count = whole.type->count;
    if ((index.numbers && count > 0) || !pfx_gl_is_callers(t, t->current))
        return index;
    /* A runtime-sized array is a variable or a member of one, so naming it again has no effect.
     * Binding demands one element, but NVIDIA's driver reports none for a very large range. The
     * subtraction then wraps, and so leaves valid indices alone. */
    const char *last = count > 0 ? FORMAT(t, "%uu", count - 1) : "uint($1.length()) - 1u";
    gl_value operands[] = {index, whole};
    return pfx_gl_apply(t, &(gl_call){index.at, operands, count > 0 ? 1 : 2}, t->scalars[U32],
                        FORMAT(t, "min(uint($0), %s)", last));
}
