/* The collectives as GLSL, in a shader that a user wrote and compiled. It takes the place of a
 * plan's own pipeline, so the judge of the WGSL collectives can run it. */
#include "blocks/collectives/check/collectives.h"
#include "check/references/reference.h"
#include "parsed_glsl.h"
#include "runtime/vulkan/device.h"

enum { THREADS = 37 };

static const char user_shader[] =
    "layout(local_size_x = SIZE) in;\n"
    "struct Report {\n"
    "    uvec4 before, total, total_of_befores, lanes_before, lanes_total;\n"
    "    uint leader, lane, width;\n"
    "};\n"
    "layout(binding = 0) readonly buffer Matrices { uvec4 matrices[]; };\n"
    "layout(binding = 1) buffer Reports { Report reports[]; };\n"
    "void main() {\n"
    "    uint local = gl_LocalInvocationIndex, index = gl_GlobalInvocationID.x;\n"
    "    mine_join(local);\n"
    "    mine_Scanned scanned = mine_workgroup_scan(matrices[index]);\n"
    "    mine_T again = mine_workgroup_reduce(scanned.before);\n"
    "    mine_Scanned lanes = mine_subgroup_scan(matrices[index]);\n"
    "    uint lane = mine_subgroup_lane();\n"
    "    uvec4 shear = mine_subgroup_reduce(uvec4(1, lane == 0 ? local : 0, 0, 1));\n"
    "    reports[index] = Report(scanned.before, scanned.total, again, lanes.before, lanes.total,\n"
    "                            shear.y, lane, mine_subgroup_width());\n"
    "}\n";

static VkShaderModule compile(const pfx_vk_device *gpu, const char *glsl) {
    assert_true(glslang_initialize_process());
    glslang_shader_t *shader = parse_glsl(glsl);
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    assert_true(glslang_program_link(program, GLSLANG_MSG_DEFAULT_BIT));
    glslang_program_SPIRV_generate(program, GLSLANG_STAGE_COMPUTE);

    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = 4 * glslang_program_SPIRV_get_size(program),
                                     .pCode = glslang_program_SPIRV_get_ptr(program)};
    VkShaderModule module;
    assert_int_equal(vkCreateShaderModule(gpu->handle, &info, NULL, &module), VK_SUCCESS);
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    glslang_finalize_process();
    return module;
}

static void replace_pipeline(const pfx_plan *plan, const char *glsl) {
    const pfx_vk_device *gpu = pfx_vk_device_of(plan->device);
    pfx_vk_pipeline *pipeline = (pfx_vk_pipeline *)plan->pipelines[0];
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = compile(gpu, glsl),
                  .pName = "main"},
        .layout = pipeline->layout,
    };
    vkDestroyPipeline(gpu->handle, pipeline->handle, NULL);
    assert_int_equal(
        vkCreateComputePipelines(gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle),
        VK_SUCCESS);
    vkDestroyShaderModule(gpu->handle, info.stage.module, NULL);
}

static pfx_status check_glsl(pfx_checker *checker, const void *unused) {
    (void)unused;
    pfx_plan *plan;
    char *collectives;
    pfx_shader_desc idle = {"@compute @workgroup_size(1) fn main() {}", 1};
    pfx_collectives_desc desc = {.wgsl = pfx_matrix_reference.wgsl,
                                 .workgroup_size = THREADS,
                                 .prefix = "mine_",
                                 .language = PFX_GLSL};
    PFX_TRY(pfx_check_plan(checker, pfx_shader_primitive(), &idle, &plan));
    PFX_TRY(pfx_collectives(checker->device, &desc, &collectives));
    replace_pipeline(plan, pfx_format(&checker->arena, "#version 450\n%s\n#define SIZE %d\n%s",
                                      collectives, THREADS, user_shader));
    pfx_free(collectives);
    return pfx_try_collectives(checker, plan, THREADS);
}

static void run_with(pfx_options options) {
    pfx_device *gpu = open_watched(options);
    assert_ok(pfx_run_case(&(pfx_case){.run = check_glsl}, gpu));
    close_watched(gpu);
}

static void with_subgroups(void **state) {
    (void)state;
    run_with((pfx_options){.require = PFX_FEATURE_SUBGROUPS});
}

static void without_subgroups(void **state) {
    (void)state;
    run_with((pfx_options){.disable = PFX_FEATURE_SUBGROUPS});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_subgroups),
        cmocka_unit_test(without_subgroups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
