/* Source text for the caller's own kernels. */
#include "runtime/internal.h"

#include "blocks/collectives/collectives.h"
#include "compiler/glsl.h"

#include <stdlib.h>

/* The caller's pipeline need not be pinned as ours are, so it may run at any width on offer. */
static pfx_target unpinned_target(const pfx_device *device) {
    pfx_target target = device->target;
    const pfx_capabilities *offered = &device->report.offered;
    if (offered->subgroup_min < 4)
        target.granted.features &= ~(uint32_t)PFX_FEATURE_SUBGROUPS;
    bool subgroups = target.granted.features & PFX_FEATURE_SUBGROUPS;
    target.granted.subgroup_min = subgroups ? offered->subgroup_min : 0;
    target.granted.subgroup_max = subgroups ? offered->subgroup_max : 0;
    return target;
}

static pfx_status compose(pfx_arena *arena, const pfx_device *device,
                          const pfx_collectives_desc *desc, char **source) {
    pfx_target target = unpinned_target(device);
    const char *text = NULL;
    PFX_TRY(pfx_write_collectives(arena, &target, desc, &text));
    if (desc->language == PFX_GLSL)
        PFX_TRY(pfx_glsl_library(arena, text, pfx_collectives_prefix(desc), &text));

    *source = arena->failed ? NULL : pfx_copy_string(text);
    return *source ? PFX_SUCCESS : PFX_NO_MEMORY;
}

pfx_status pfx_collectives(const pfx_device *device, const pfx_collectives_desc *desc,
                           char **source) {
    PFX_NEED(source);
    *source = NULL;
    PFX_NEED(device);
    PFX_NEED(desc);
    if (desc->language != PFX_WGSL && desc->language != PFX_GLSL)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'language' must be PFX_WGSL or PFX_GLSL");

    pfx_arena arena = {0};
    pfx_status status = compose(&arena, device, desc, source);
    pfx_arena_release(&arena);
    return status;
}
