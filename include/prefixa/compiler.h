/* SPIR-V for the kernels of prefixa/core.h, for an engine that runs them on Vulkan itself. Make the
 * core for PFX_DIALECT_GLSL. This header comes with the compiler, and needs no GPU. */
#ifndef PREFIXA_COMPILER_H
#define PREFIXA_COMPILER_H

#include <prefixa/core.h>

typedef struct pfx_compiler_desc {
    bool for_metal; /* The device has VK_KHR_portability_subset, as MoltenVK's do. */

    /* The device has vulkanMemoryModel on, and vulkanMemoryModelDeviceScope off. */
    bool lacks_device_scope;

    pfx_store store; /* Optional. It is called until pfx_destroy_compiler. */
} pfx_compiler_desc;

/* It holds glslang's tables, which are slow to make, from its first kernel on. Calls on one
 * compiler must not overlap. */
typedef struct pfx_compiler pfx_compiler;

/* `desc` may be NULL. */
PFX_API pfx_status pfx_create_compiler(const pfx_compiler_desc *desc, pfx_compiler **compiler);
PFX_API void pfx_destroy_compiler(pfx_compiler *compiler);

/* SPIR-V 1.3, for Vulkan 1.1. The kernel's bindings are in set 0, and its immediates are push
 * constants from offset 0. */
typedef struct pfx_spirv {
    uint32_t *words; /* Release them with pfx_free. */
    size_t bytes;
} pfx_spirv;

PFX_API pfx_status pfx_compile_kernel(pfx_compiler *compiler, const pfx_kernel *kernel,
                                      pfx_spirv *spirv);

/* ---- Baking: what `prefixa bake` does, for a build tool of your own ---- */

/* A profile is a class of devices that share kernels. The best comes first. NULL past the last. */
PFX_API const char *pfx_profile_name(uint32_t index);

typedef struct pfx_baker_desc {
    uint32_t profiles;     /* A bit for each index. Default: all, which cover every device. */
    bool with_queue_scope; /* Also for devices that `lacks_device_scope` describes. */
    pfx_store store;       /* Optional. It is called until pfx_destroy_baker. */
} pfx_baker_desc;

/* Calls on one baker must not overlap. */
typedef struct pfx_baker pfx_baker;

/* `desc` may be NULL. */
PFX_API pfx_status pfx_create_baker(const pfx_baker_desc *desc, pfx_baker **baker);
PFX_API void pfx_destroy_baker(pfx_baker *baker);

typedef struct pfx_bake_desc {
    const pfx_primitive *primitive;
    const void *desc;   /* The primitive's own. Its capacity may be any. */
    const char *tuning; /* As in pfx_target. */
} pfx_bake_desc;

/* Adds a plan's kernels. `refusing` gets a bit for each profile whose limits are too low for the
 * plan, and whose devices will refuse it too. If that is all of them, this fails. */
PFX_API pfx_status pfx_bake_plan(pfx_baker *baker, const pfx_bake_desc *plan, uint32_t *refusing);

/* All kernels so far, in memory that lasts until pfx_destroy_baker. */
PFX_API pfx_status pfx_gather_baked(pfx_baker *baker, pfx_baked *baked);

#endif
