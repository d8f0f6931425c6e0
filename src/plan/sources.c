#include "plan/sources.h"

#include "glsl/glsl.h"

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

/* That is SwiftShader. A browser may say of it only that it is software. */
bool pfx_misreads_zeros(const pfx_target *target) {
    return (target->dialect != PFX_DIALECT_GLSL && target->vendor == VENDOR_GOOGLE) ||
           (target->dialect == PFX_DIALECT_TINT && target->kind == PFX_DEVICE_SOFTWARE);
}
