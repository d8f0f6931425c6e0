/* The compiler for callers who have no pfx_device. */
#include "compiler/store.h"

#include <stdlib.h>
#include <string.h>

pfx_status pfx_create_compiler(const pfx_compiler_desc *desc, pfx_compiler **compiler) {
    PFX_NEED(compiler);
    *compiler = calloc(1, sizeof **compiler);
    if (!*compiler)
        return PFX_NO_MEMORY;
    if (desc)
        (*compiler)->desc = *desc;
    return PFX_SUCCESS;
}

void pfx_destroy_compiler(pfx_compiler *compiler) {
    if (compiler)
        pfx_stop_compiler(compiler);
    free(compiler);
}

static pfx_status compile(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                          pfx_spirv *spirv) {
    pfx_bytes made;
    PFX_TRY(pfx_need_spirv(compiler, arena, kernel, &made));
    uint32_t *words = malloc(made.size);
    if (!words)
        return PFX_NO_MEMORY;
    memcpy(words, made.data, made.size);
    *spirv = (pfx_spirv){words, made.size};
    return PFX_SUCCESS;
}

pfx_status pfx_compile_kernel(pfx_compiler *compiler, const pfx_kernel *kernel, pfx_spirv *spirv) {
    PFX_NEED(spirv);
    *spirv = (pfx_spirv){0};
    PFX_NEED(compiler);
    PFX_NEED(kernel);
    PFX_NEED(kernel->label);
    PFX_NEED(kernel->wgsl);

    pfx_arena arena = {0};
    pfx_status status = compile(compiler, &arena, kernel, spirv);
    pfx_arena_release(&arena);
    return status;
}
