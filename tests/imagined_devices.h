/* Targets for tests of the planner, which needs no GPU. */
#ifndef PFX_TESTS_IMAGINED_DEVICES_H
#define PFX_TESTS_IMAGINED_DEVICES_H

#include "core/base/arena.h"
#include "primitives/primitives.h"

#define GIB (UINT64_C(1) << 30)

/* Its buffers are far larger than 32 bits can address. */
static const pfx_target large = {
    .dialect = PFX_DIALECT_GLSL,
    .kind = PFX_DEVICE_DISCRETE,
    .granted = {.features = PFX_FEATURE_SUBGROUPS | PFX_FEATURE_IMMEDIATES,
                .limits = {64 * GIB, 64 * GIB, 48 << 10, 1024, 65535, 32},
                .offset_alignment = 16,
                .subgroup_min = 32,
                .subgroup_max = 32},
};

static const pfx_target least = {
    .dialect = PFX_DIALECT_TINT,
    .kind = PFX_DEVICE_INTEGRATED,
    .granted = {.limits = {256 << 20, 128 << 20, 16 << 10, 128, 65535, 8}, .offset_alignment = 256},
};

/* An Apple GPU under wgpu-native. It has no immediates, which later releases of naga spell
 * differently. */
static const pfx_target apple = {
    .dialect = PFX_DIALECT_NAGA,
    .kind = PFX_DEVICE_INTEGRATED,
    .granted = {.features = PFX_FEATURE_SUBGROUPS | PFX_FEATURE_F16,
                .limits = {4 * GIB, 2 * GIB, 32 << 10, 1024, 65535, 31},
                .offset_alignment = 256,
                .subgroup_min = 4,
                .subgroup_max = 128},
};

/* With a core of its own, which the recipe outlives. */
static inline pfx_status make_recipe(const pfx_target *target, const pfx_primitive *primitive,
                                     const void *desc, pfx_recipe **recipe) {
    pfx_core *core = NULL;
    *recipe = NULL;
    PFX_TRY(pfx_create_core(target, &core));
    pfx_status status = pfx_make_recipe(core, primitive, desc, recipe);
    pfx_destroy_core(core);
    return status;
}

#endif
