/* WGSL to GLSL to SPIR-V. Optimising is left to the driver. */
#include "compiler/spirv.h"

#include "compiler/glsl.h"
#include "core/base/headroom.h"
#include "core/wgsl/rewrite.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <string.h>

/* Bounds on glslang's memory. Its tables of built-in functions take 27 MiB. tests/test_memory_cap.c
 * has the sources that cost most for each byte of text and each unit of bulk. */
enum { BYTES_AT_LEAST = 40 << 20, BYTES_PER_BYTE = 768, BYTES_PER_BULK = 768 };

typedef struct compilation {
    glslang_input_t input;
    glslang_shader_t *shader;
    glslang_program_t *program;
} compilation;

static pfx_status rejected(const char *label, const char *log) {
    return pfx_fail(PFX_ERROR_DRIVER, "glslang rejected the kernel \"%s\": %s", label, log);
}

static pfx_status generate(compilation *c, pfx_arena *arena, const char *label, pfx_bytes *spirv) {
    c->shader = glslang_shader_create(&c->input);
    c->program = glslang_program_create();
    if (!c->shader || !c->program)
        return PFX_NO_MEMORY;
    if (!glslang_shader_preprocess(c->shader, &c->input) ||
        !glslang_shader_parse(c->shader, &c->input))
        return rejected(label, glslang_shader_get_info_log(c->shader));
    glslang_program_add_shader(c->program, c->shader);
    if (!glslang_program_link(c->program, c->input.messages))
        return rejected(label, glslang_program_get_info_log(c->program));

    glslang_spv_options_t options = {.disable_optimizer = true};
    glslang_program_SPIRV_generate_with_options(c->program, GLSLANG_STAGE_COMPUTE, &options);
    size_t bytes = glslang_program_SPIRV_get_size(c->program) * sizeof(uint32_t);
    uint32_t *words = pfx_arena_alloc(arena, bytes);
    if (!words)
        return PFX_NO_MEMORY;
    glslang_program_SPIRV_get(c->program, words);
    *spirv = (pfx_bytes){words, bytes};
    return PFX_SUCCESS;
}

static pfx_status compile_glsl(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                               const char *glsl, pfx_bytes *spirv) {
    /* glslang counts its users, and keeps its costly tables until the last one stops. */
    if (!compiler->is_started && !glslang_initialize_process())
        return pfx_fail(PFX_ERROR_DRIVER, "could not start glslang");
    compiler->is_started = true;

    glslang_resource_t resources = *glslang_default_resource();
    /* The core has held this against the device's limit, so the text may not ask for more. */
    resources.max_compute_work_group_size_x = (int)kernel->threads;
    compilation c = {
        .input = {.language = GLSLANG_SOURCE_GLSL,
                  .stage = GLSLANG_STAGE_COMPUTE,
                  .client = GLSLANG_CLIENT_VULKAN,
                  .client_version = GLSLANG_TARGET_VULKAN_1_1,
                  .target_language = GLSLANG_TARGET_SPV,
                  .target_language_version = GLSLANG_TARGET_SPV_1_3,
                  .code = glsl,
                  .default_version = 450,
                  .default_profile = GLSLANG_NO_PROFILE,
                  .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
                  .resource = &resources},
    };
    pfx_status status = generate(&c, arena, kernel->label, spirv);
    if (c.program)
        glslang_program_delete(c.program);
    if (c.shader)
        glslang_shader_delete(c.shader);
    return status;
}

/* Atomics have the scope of the device, which needs no feature. But a device with the Vulkan memory
 * model may forbid that scope. The model then offers the queue family's, on which a job stays. */
static const char *without_device_scope(pfx_arena *arena, const char *glsl) {
    return pfx_format(arena, "%s\n#pragma use_vulkan_memory_model\n",
                      pfx_replace(arena, glsl, "gl_ScopeDevice", "gl_ScopeQueueFamily"));
}

pfx_status pfx_make_spirv(pfx_compiler *compiler, pfx_arena *arena, const pfx_kernel *kernel,
                          pfx_bytes *spirv) {
    pfx_glsl glsl;
    PFX_TRY(compiler->desc.for_metal ? pfx_glsl_kernel_for_metal(arena, kernel->wgsl, &glsl)
                                     : pfx_glsl_kernel(arena, kernel->wgsl, &glsl));
    if (compiler->desc.lacks_device_scope)
        glsl.text = without_device_scope(arena, glsl.text);
    if (arena->failed)
        return PFX_NO_MEMORY;
    PFX_TRY(pfx_need_headroom(BYTES_AT_LEAST + BYTES_PER_BYTE * (uint64_t)strlen(glsl.text) +
                                  BYTES_PER_BULK * glsl.bulk,
                              kernel->label));
    return compile_glsl(compiler, arena, kernel, glsl.text, spirv);
}

void pfx_stop_compiler(const pfx_compiler *compiler) {
    if (compiler->is_started)
        glslang_finalize_process();
}
