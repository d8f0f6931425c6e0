#include "plan/sources.h"

#include "glsl/glsl.h"

#include <string.h>

enum { VENDOR_GOOGLE = 0x1AE0 };

pfx_status pfx_check_callers_wgsl(const pfx_target *target, const char *wgsl) {
    if (!wgsl)
        return PFX_SUCCESS;
    PFX_TRY(pfx_check_source_length(wgsl));
    return pfx_check_wgsl(wgsl, target->granted.features);
}

pfx_status pfx_check_descriptor_wgsl(const pfx_target *target, const pfx_primitive *primitive,
                                     const void *desc, bool *found) {
    *found = false;
    for (const pfx_field *field = primitive->fields; field->name; field++) {
        if (field->kind != PFX_FIELD_WGSL)
            continue;
        const char *wgsl = *(const char *const *)((const char *)desc + field->offset);
        PFX_TRY(pfx_check_callers_wgsl(target, wgsl));
        *found |= wgsl != NULL;
    }
    return PFX_SUCCESS;
}

/* A browser may say of it only that it is software. */
static bool may_be_swiftshader(const pfx_target *target) {
    return (target->dialect != PFX_DIALECT_GLSL && target->vendor == VENDOR_GOOGLE) ||
           (target->dialect == PFX_DIALECT_TINT && target->kind == PFX_DEVICE_SOFTWARE);
}

pfx_status pfx_make_portable(pfx_arena *arena, const pfx_target *target, const char *prefix,
                             const char *entry, bool has_callers_wgsl, const char **wgsl) {
    pfx_portability how = {
        .prefix = prefix, .entry = entry, .hides_zeros = may_be_swiftshader(target)};
    bool holds_it = has_callers_wgsl &&
                    (strstr(*wgsl, PFX_USER_PREFIX) || strstr(*wgsl, PFX_CLASSIFIER_PREFIX));
    return holds_it || how.hides_zeros ? pfx_portable_wgsl(arena, *wgsl, &how, wgsl) : PFX_SUCCESS;
}
