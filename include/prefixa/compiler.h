/* SPIR-V for the kernels of prefixa/core.h, for an engine that runs them on Vulkan itself. Make the
 * core for PFX_DIALECT_GLSL. This header comes with the Vulkan back end, and needs no GPU. */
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

#endif
