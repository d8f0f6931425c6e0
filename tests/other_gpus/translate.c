/* The variants of every kernel translate into Metal's and Direct3D's languages. Nothing here can
 * compile those further.
 *
 *   translate naga|spirv-cross [PRIMITIVE]
 *
 * Naga's command line gets the WGSL that wgpu-native would, and SPIRV-Cross, which MoltenVK uses,
 * gets our SPIR-V. The files lie in the current folder, where those of a failure stay. */
#include "../imagined_devices.h"
#include "../variants.h"
#include "compiler/spirv.h"
#include "runtime/webgpu/metal.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

extern char **environ;

static const char *only;

static void write_file(const char *path, const void *data, size_t bytes) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, bytes, file), bytes);
    assert_int_equal(fclose(file), 0);
}

static const char *read_text(pfx_arena *arena, const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    pfx_text text = {.arena = arena};
    char piece[4096];
    for (size_t bytes; (bytes = fread(piece, 1, sizeof piece, file)) > 0;)
        pfx_text_append(&text, piece, bytes);
    assert_int_equal(fclose(file), 0);
    return pfx_text_string(&text);
}

static void run(const pfx_kernel *kernel, const char *variant, char *const *command) {
    pid_t child = 0;
    int result = 0;
    if (posix_spawnp(&child, command[0], NULL, NULL, command, environ) != 0)
        fail_msg("could not start %s, which `make test-all` installs", command[0]);
    if (waitpid(child, &result, 0) != child || result != 0)
        fail_msg("%s failed on %s, in %s", command[0], kernel->label, variant);
}

/* ---- Naga ---- */

/* Naga prints each variable as a reference, and an array as a struct that it names type_N. The
 * zeroing that its command line adds, and wgpu-native does not, is outside the guard. */
static size_t count_guarded_words(const char *metal) {
    const char *entry = strstr(metal, "kernel void main_(");
    assert_non_null(entry);
    const char *guard = strstr(metal, "void guard_for_metal(");
    size_t count = 0;
    for (const char *at = metal; (at = strstr(at + 1, "\n, threadgroup ")) != NULL;) {
        char type[64], name[64], store[80];
        assert_int_equal(sscanf(at, " , threadgroup %63[^&]& %63s", type, name), 2);
        if (strncmp(type, "type_", strlen("type_")) == 0 || strstr(type, "atomic"))
            continue;
        assert_non_null(guard);
        assert_non_null(strstr(entry, "guard_for_metal("));
        (void)snprintf(store, sizeof store, " %s = ", name);
        const char *zeroed = strstr(guard, store), *barrier = strstr(guard, "threadgroup_barrier");
        if (!zeroed || !barrier || zeroed > barrier || barrier > strstr(guard, "\n}"))
            fail_msg("Metal's text does not zero '%s' before a barrier", name);
        count++;
    }
    return count;
}

static void through_naga(void *guarded_words, const pfx_kernel *kernel, const char *variant) {
    pfx_arena arena = {0};
    const char *wgsl = NULL;
    assert_ok(pfx_wgpu_guard_for_metal(&arena, &apple, kernel->wgsl, &wgsl));
    write_file("naga.wgsl", wgsl, strlen(wgsl));
    run(kernel, variant,
        (char *[]){"naga", "--metal-version", "2.1", "--shader-model", "60", "naga.wgsl",
                   "naga.metal", "naga.hlsl", NULL});
    *(size_t *)guarded_words += count_guarded_words(read_text(&arena, "naga.metal"));
    pfx_arena_release(&arena);
}

static void naga_translates_and_keeps_the_guard(void **state) {
    (void)state;
    size_t guarded_words = 0;
    sweep_variants((sweep){.target = apple, .visit = through_naga, .context = &guarded_words},
                   only);
    assert_int_not_equal(guarded_words, 0);
}

/* ---- SPIRV-Cross ---- */

static void through_spirv_cross(void *compiler, const pfx_kernel *kernel, const char *variant) {
    pfx_arena arena = {0};
    pfx_bytes spirv = {0};
    assert_ok(pfx_make_spirv(compiler, &arena, kernel, &spirv));
    write_file("cross.spv", spirv.data, spirv.size);
    pfx_arena_release(&arena);
    run(kernel, variant,
        (char *[]){"spirv-cross", "cross.spv", "--msl", "--msl-version", "20100", "--output",
                   "cross.metal", NULL});
    run(kernel, variant,
        (char *[]){"spirv-cross", "cross.spv", "--hlsl", "--shader-model", "60", "--output",
                   "cross.hlsl", NULL});
}

static void spirv_cross_translates(void **state) {
    (void)state;
    pfx_target molten = apple;
    molten.dialect = PFX_DIALECT_GLSL;
    molten.granted.features |= PFX_FEATURE_IMMEDIATES;
    pfx_compiler compiler = {.desc.for_metal = true};
    sweep_variants((sweep){.target = molten, .visit = through_spirv_cross, .context = &compiler},
                   only);
    pfx_stop_compiler(&compiler);
}

int main(int count, char **arguments) {
    const struct CMUnitTest naga[] = {cmocka_unit_test(naga_translates_and_keeps_the_guard)};
    const struct CMUnitTest cross[] = {cmocka_unit_test(spirv_cross_translates)};
    if (count < 2)
        return 2;
    only = arguments[2];
    if (strcmp(arguments[1], "naga") == 0)
        return cmocka_run_group_tests(naga, NULL, NULL);
    return strcmp(arguments[1], "spirv-cross") == 0 ? cmocka_run_group_tests(cross, NULL, NULL) : 2;
}
