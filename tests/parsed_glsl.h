/* GLSL through glslang, as a user's own build would take it. */
#ifndef PFX_TESTS_PARSED_GLSL_H
#define PFX_TESTS_PARSED_GLSL_H

#include "watched_device.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

/* Fails the test with glslang's log. glslang must have been started. */
static inline glslang_shader_t *parse_glsl(const char *glsl) {
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = GLSLANG_STAGE_COMPUTE,
                             .client = GLSLANG_CLIENT_VULKAN,
                             .client_version = GLSLANG_TARGET_VULKAN_1_1,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = GLSLANG_TARGET_SPV_1_3,
                             .code = glsl,
                             .default_version = 450,
                             .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
                             .resource = glslang_default_resource()};
    glslang_shader_t *shader = glslang_shader_create(&input);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input))
        fail_msg("%s", glslang_shader_get_info_log(shader));
    return shader;
}

#endif
