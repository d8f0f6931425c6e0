#include "core/plan/sources.h"

#include "core/translator/translate.h"
#include "core/wgsl/user.h"

#include <string.h>

enum { VENDOR_GOOGLE = 0x1AE0 };

pfx_status pfx_check_callers_wgsl(const pfx_target *target, const char *wgsl) {
    if (!wgsl)
        return PFX_SUCCESS;
    PFX_TRY(pfx_check_source_length(wgsl));
    return pfx_check_wgsl(wgsl, target->granted.features);
}

static pfx_status make_code(pfx_arena *arena, const void *context, uint64_t id, void *value) {
    pfx_code_request request = *(const pfx_code_request *)context;
    PFX_TRY(pfx_check_callers_wgsl(request.target, request.wgsl));
    request.id = id;
    if (request.wgsl)
        request.wgsl = pfx_arena_string(arena, request.wgsl);
    return request.make(arena, &request, value);
}

pfx_status pfx_remember_code(pfx_planner *planner, pfx_code_request request, const void **value) {
    if (request.wgsl)
        PFX_TRY(pfx_check_source_length(request.wgsl));
    request.target = planner->target;
    pfx_request remembered = {
        make_code, &request, request.value_bytes,
        .keys = {{&request.make, sizeof request.make},
                 request.options,
                 {request.wgsl, request.wgsl ? strlen(request.wgsl) + 1 : 0}}};
    return pfx_remember(planner, &remembered, value);
}

/* A browser may say of it only that it is software. */
static bool may_be_swiftshader(const pfx_target *target) {
    return (target->dialect != PFX_DIALECT_GLSL && target->vendor == VENDOR_GOOGLE) ||
           (target->dialect == PFX_DIALECT_TINT && target->kind == PFX_DEVICE_SOFTWARE);
}

bool pfx_needs_rewriting(const pfx_target *target, bool has_callers_wgsl) {
    return target->dialect != PFX_DIALECT_GLSL && (has_callers_wgsl || may_be_swiftshader(target));
}

pfx_status pfx_make_portable(pfx_arena *arena, const pfx_target *target, const char *prefix,
                             const char *entry, const char **wgsl) {
    pfx_portability how = {
        .prefix = prefix, .entry = entry, .hides_zeros = may_be_swiftshader(target)};
    return pfx_portable_wgsl(arena, *wgsl, &how, wgsl);
}
