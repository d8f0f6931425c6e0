/* prefixa/compiler.h, as an executor of core.h would use it: with no GPU. */
#include "imagined_devices.h"
#include "watched_device.h"

#include <prefixa/compiler.h>

enum { SPIRV_MAGIC = 0x07230203, SPIRV_1_3 = 0x10300, HEADER_WORDS = 5 };
enum { OP_MEMORY_MODEL = 14, OP_EXECUTION_MODE = 16, LOCAL_SIZE = 17, VULKAN_MODEL = 3 };

/* The operands of the first instruction with this opcode. */
static const uint32_t *find_instruction(pfx_spirv spirv, uint32_t opcode) {
    size_t at = HEADER_WORDS;
    for (; (spirv.words[at] & 0xFFFF) != opcode; at += spirv.words[at] >> 16)
        assert_true(4 * (at + (spirv.words[at] >> 16)) < spirv.bytes);
    return &spirv.words[at + 1];
}

static pfx_spirv compile(const pfx_compiler_desc *desc, const pfx_kernel *kernel) {
    pfx_compiler *compiler = NULL;
    pfx_spirv spirv;
    assert_ok(pfx_create_compiler(desc, &compiler));
    assert_ok(pfx_compile_kernel(compiler, kernel, &spirv));
    pfx_destroy_compiler(compiler);
    return spirv;
}

static void compiles_each_kernel_of_a_recipe(void **state) {
    (void)state;
    pfx_recipe *recipe = NULL;
    pfx_compiler *compiler = NULL;
    pfx_core *core = NULL;
    assert_ok(pfx_create_core(&large, &core));
    assert_ok(pfx_make_recipe(core, pfx_find_primitive("scan"),
                              &(pfx_scan_desc){.capacity = 1 << 20}, &recipe));
    pfx_destroy_core(core);
    assert_ok(pfx_create_compiler(NULL, &compiler));
    assert_int_not_equal(recipe->kernel_count, 0);
    for (uint32_t i = 0; i < recipe->kernel_count; i++) {
        pfx_spirv spirv;
        assert_ok(pfx_compile_kernel(compiler, recipe->kernels[i], &spirv));
        assert_int_equal(spirv.words[0], SPIRV_MAGIC);
        assert_int_equal(spirv.words[1], SPIRV_1_3);
        const uint32_t *mode = find_instruction(spirv, OP_EXECUTION_MODE);
        assert_int_equal(mode[1], LOCAL_SIZE);
        assert_int_equal(mode[2], recipe->kernels[i]->threads);
        pfx_free(spirv.words);
    }
    pfx_destroy_compiler(compiler);
    pfx_free_recipe(recipe);
}

/* A store with room for one entry, which it gives whatever the name. */
typedef struct shelf {
    char data[1 << 14];
    size_t size, puts;
} shelf;

static size_t get(void *context, const char *name, void *to, size_t capacity) {
    (void)name;
    const shelf *s = context;
    if (s->size <= capacity)
        memcpy(to, s->data, s->size);
    return s->size;
}

static void put(void *context, const char *name, const void *data, size_t size) {
    (void)name;
    shelf *s = context;
    assert_in_range(size, 1, sizeof s->data);
    memcpy(s->data, data, size);
    s->size = size;
    s->puts++;
}

static const pfx_kernel counter = {
    .label = "counter",
    .wgsl = "@group(0) @binding(0) var<storage, read_write> sum: atomic<u32>;\n"
            "@compute @workgroup_size(8) fn main() { atomicAdd(&sum, 1u); }",
    .threads = 8};

static void a_store_serves_only_the_same_description(void **state) {
    (void)state;
    static shelf s;
    pfx_compiler_desc desc = {.store = {get, put, &s}};
    pfx_spirv fresh = compile(&desc, &counter), stored = compile(&desc, &counter);
    assert_int_equal(s.puts, 1);
    assert_int_equal(stored.bytes, fresh.bytes);
    assert_memory_equal(stored.words, fresh.words, fresh.bytes);
    assert_int_not_equal(find_instruction(fresh, OP_MEMORY_MODEL)[1], VULKAN_MODEL);

    desc.lacks_device_scope = true;
    pfx_spirv scoped = compile(&desc, &counter);
    assert_int_equal(s.puts, 2);
    assert_int_equal(find_instruction(scoped, OP_MEMORY_MODEL)[1], VULKAN_MODEL);

    desc.for_metal = true;
    pfx_free(compile(&desc, &counter).words);
    assert_int_equal(s.puts, 3);
    pfx_free(fresh.words);
    pfx_free(stored.words);
    pfx_free(scoped.words);
}

static void refuses_bad_arguments(void **state) {
    (void)state;
    pfx_compiler *compiler = NULL;
    pfx_spirv spirv;
    assert_status(pfx_create_compiler(NULL, NULL), PFX_ERROR_ARGUMENT, "compiler");
    assert_ok(pfx_create_compiler(NULL, &compiler));
    assert_status(pfx_compile_kernel(NULL, &counter, &spirv), PFX_ERROR_ARGUMENT, "compiler");
    assert_status(pfx_compile_kernel(compiler, NULL, &spirv), PFX_ERROR_ARGUMENT, "kernel");
    assert_status(pfx_compile_kernel(compiler, &counter, NULL), PFX_ERROR_ARGUMENT, "spirv");
    pfx_kernel bad = {.label = "bad"};
    assert_status(pfx_compile_kernel(compiler, &bad, &spirv), PFX_ERROR_ARGUMENT, "wgsl");
    bad.wgsl = "fn helper() {}";
    assert_status(pfx_compile_kernel(compiler, &bad, &spirv), PFX_ERROR_SHADER, "no @compute");
    assert_null(spirv.words);
    pfx_destroy_compiler(compiler);
    pfx_destroy_compiler(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiles_each_kernel_of_a_recipe),
        cmocka_unit_test(a_store_serves_only_the_same_description),
        cmocka_unit_test(refuses_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
