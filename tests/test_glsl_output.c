/* The GLSL that the translator prints: glslang takes it, and it has the promised form. */
#include "compiler/glsl.h"
#include "core/translator/translate.h"
#include "language_sample.h"
#include "parsed_glsl.h"

static pfx_arena arena;

static void assert_compiles(const char *glsl) {
    glslang_shader_delete(parse_glsl(glsl));
}

static const char *kernel(const char *wgsl) {
    pfx_glsl glsl = {0};
    assert_string_equal(pfx_glsl_kernel(&arena, wgsl, &glsl).message, "");
    assert_compiles(glsl.text);
    return glsl.text;
}

static void the_covered_language_compiles(void **state) {
    (void)state;
    kernel(language_sample());
}

static void a_kernel_holds_only_what_it_needs(void **state) {
    (void)state;
    const char *glsl =
        kernel("@group(0) @binding(0) var<storage> source: array<u32>;"
               "@group(0) @binding(1) var<storage, read_write> sums: array<u32>;"
               "@group(0) @binding(2) var<storage, read_write> flag: atomic<u32>;"
               "var<workgroup> unused_memory: u32;"
               "fn unused_function() { unused_memory = subgroupAdd(1u); }"
               "@library @compute @workgroup_size(8) fn main() {"
               "  @unroll for (var i = 0u; i < 4; i++) {"
               "    sums[i / 2] = subgroupShuffleUp(source[i % 3] >> 5, 1) + atomicLoad(&flag);"
               "  }"
               "}");
    static const char *const present[] = {"binding = 0, std430) readonly buffer",
                                          "binding = 1, std430) buffer",
                                          "binding = 2, std430) coherent buffer",
                                          "[[unroll]] for",
                                          "(i / 2u)",
                                          "source[(i % 3u)] >> 5u",
                                          "atomicLoad(flag, gl_ScopeDevice"};
    static const char *const absent[] = {"unused", "restrict", "subgroup_arithmetic", "float16"};
    for (size_t i = 0; i < PFX_COUNT(present); i++)
        assert_non_null(strstr(glsl, present[i]));
    for (size_t i = 0; i < PFX_COUNT(absent); i++)
        assert_null(strstr(glsl, absent[i]));
}

static const char *library(char prefix) {
    char wgsl[] =
        "const #_size = 4u;"
        "struct #_T { scale: f32, shift: f32 }"
        "fn #_fold(x: #_T) -> f32 {"
        "  var zeros: array<f32, 100>;"
        "  return subgroupAdd(x.scale * x.shift) + zeros[i32(x.shift) % 7] + modf(x.scale).whole;"
        "}";
    for (char *mark = strchr(wgsl, '#'); mark; mark = strchr(mark, '#'))
        *mark = prefix;
    const char *glsl = NULL;
    assert_string_equal(pfx_glsl_library(&arena, wgsl, "", &glsl).message, "");
    assert_non_null(strstr(glsl, "precise float result = a * b;"));
    return glsl;
}

static void two_libraries_share_a_shader(void **state) {
    (void)state;
    assert_compiles(pfx_format(&arena,
                               "#version 450\n%s%slayout(local_size_x = a_size) in;\n"
                               "void main() { b_T x; x.scale = a_fold(a_T(1, 2)); b_fold(x); }\n",
                               library('a'), library('b')));
}

static void only_the_callers_indices_are_clamped(void **state) {
    (void)state;
    const char *glsl = kernel("@group(0) @binding(0) var<storage, read_write> words: array<u32>;"
                              "fn read(i: i32) -> u32 { return words[i]; }"
                              "fn pick(v: vec3u) -> u32 { return v[v[1]]; }"
                              "@library @compute @workgroup_size(1) fn main() {"
                              "  words[read(0)] = pick(vec3(words[7]));"
                              "}");
    /* In this order, a length that is wrongly 0 clamps nothing. */
    assert_non_null(strstr(glsl, "words[min(uint(i), uint(words.length()) - 1u)]"));
    assert_non_null(strstr(glsl, "v[min(uint(v[1]), 2u)]"));
    assert_null(strstr(strstr(glsl, "void main"), "min("));

    assert_string_equal(pfx_glsl_library(&arena,
                                         "@library fn user_own(a: vec2u) -> u32 { return a[a.x]; }"
                                         "fn user_lift(b: vec2u) -> u32 { return b[b.x]; }",
                                         "user_", &glsl)
                            .message,
                        "");
    assert_non_null(strstr(glsl, "a[a.x]"));
    assert_non_null(strstr(glsl, "b[min(uint(b.x), 1u)]"));
    assert_non_null(strstr(pfx_check_wgsl("@library fn f() {}", 0).message, "@library"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_covered_language_compiles),
        cmocka_unit_test(a_kernel_holds_only_what_it_needs),
        cmocka_unit_test(two_libraries_share_a_shader),
        cmocka_unit_test(only_the_callers_indices_are_clamped),
    };
    glslang_initialize_process();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    glslang_finalize_process();
    pfx_arena_release(&arena);
    return failures;
}
