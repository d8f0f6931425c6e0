/* The checker, the planner and the translator when memory runs out, and on sources that are built
 * to exhaust it. Here every allocation from an arena can fail. No GPU is needed.
 *
 *   test_source_faults [--thorough]
 *
 * Without --thorough it fails a sample of the allocations. */
#include "check/cases/pattern.h"
#include "check/references/reference.h"
#include "compiler/glsl.h"
#include "core/translator/translate.h"
#include "core/wgsl/rewrite.h"
#include "imagined_devices.h"
#include "language_sample.h"
#include "long_source.h"
#include "rationed_memory.h"

#include <stdio.h>

/* ---- The Nth allocation ---- */

static size_t stride = 13;

/* Gives a digest of what it made, which a fault must not change. */
typedef pfx_status (*work)(const void *input, uint64_t *digest);

static void digest_text(uint64_t *digest, const char *text) {
    for (; *text; text++)
        *digest = *digest * 1000003 + (unsigned char)*text;
}

static void fail_every_allocation(work run, const void *input, const char *name) {
    uint64_t expected = 0;
    fault_countdown = SIZE_MAX;
    assert_ok(run(input, &expected));
    size_t allocations = SIZE_MAX - fault_countdown;
    assert_in_range(allocations, 10, SIZE_MAX);
    for (size_t nth = 1; nth <= allocations; nth += stride) {
        uint64_t digest = 0;
        fault_countdown = nth;
        pfx_status status = run(input, &digest);
        if (status.code == PFX_OK ? digest != expected : status.code != PFX_ERROR_MEMORY)
            fail_msg("%s, allocation %zu: code %d: %s", name, nth, status.code, status.message);
        assert_int_equal(live_allocations, 0);
    }
    fault_countdown = 0;
    print_message("%s: %zu allocations\n", name, allocations);
}

static pfx_status plan_and_bind(const void *input, uint64_t *digest) {
    const pfx_pattern *pattern = input;
    pfx_recipe *recipe = NULL;
    PFX_TRY(make_recipe(&least, pattern->primitive, pattern->desc, &recipe));
    for (uint32_t i = 0; i < recipe->kernel_count; i++)
        digest_text(digest, recipe->kernels[i]->wgsl);
    pfx_buffers buffers = {.count_in = {PFX_ROLE_COUNT_IN, 4, 4}};
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (recipe->ports[role].kind != PFX_PORT_UNUSED && !recipe->ports[role].optional)
            *pfx_role_range(&buffers, role) = (pfx_range){
                role, 0, pfx_round_up(pfx_port_bytes(&recipe->ports[role], recipe->capacities), 4)};
    pfx_schedule *schedule = NULL;
    pfx_status status = pfx_make_schedule(recipe, &buffers, &schedule);
    *digest += schedule ? schedule->dispatch_count : 0;
    pfx_free_schedule(schedule);
    pfx_free_recipe(recipe);
    return status;
}

static void planning_survives_every_failed_allocation(void **state) {
    (void)state;
    for (const pfx_pattern *pattern = NULL; (pattern = pfx_next_pattern(pattern));) {
        pfx_pattern sized = *pattern;
        uint64_t desc[32];
        assert_in_range(pattern->primitive->desc_size, 1, sizeof desc);
        pfx_describe_pattern(pattern, 100000, desc);
        sized.desc = desc;
        fail_every_allocation(plan_and_bind, &sized, pattern->name);
    }
    pfx_pattern fused = {.primitive = &pfx_reduce_declaration,
                         .desc =
                             &(pfx_reduce_desc){.wgsl = pfx_fused_reference.wgsl, .capacity = 9}};
    fail_every_allocation(plan_and_bind, &fused, "fused");
}

static pfx_status translate(const void *wgsl, uint64_t *digest) {
    pfx_arena arena = {0};
    pfx_glsl glsl;
    pfx_status status = pfx_glsl_kernel(&arena, wgsl, &glsl);
    digest_text(digest, status.code == PFX_OK ? glsl.text : "");
    pfx_arena_release(&arena);
    return status;
}

static pfx_status rewrite(const void *wgsl, uint64_t *digest) {
    pfx_arena arena = {0};
    const char *portable = "";
    pfx_portability how = {.prefix = "", .entry = "main", .hides_zeros = true};
    pfx_status status = pfx_prefix_names(&arena, wgsl, PFX_USER_PREFIX, &portable);
    if (status.code == PFX_OK)
        status =
            arena.failed ? PFX_NO_MEMORY : pfx_portable_wgsl(&arena, portable, &how, &portable);
    digest_text(digest, status.code == PFX_OK ? portable : "");
    pfx_arena_release(&arena);
    return status;
}

static pfx_status check(const void *wgsl, uint64_t *digest) {
    *digest = 0;
    return pfx_check_wgsl(wgsl, 0);
}

static void translating_survives_every_failed_allocation(void **state) {
    (void)state;
    fail_every_allocation(translate, language_sample(), "translating");
    fail_every_allocation(rewrite, language_sample(), "rewriting");
    fail_every_allocation(check, pfx_fused_reference.wgsl, "checking");
}

/* ---- Limits ---- */

#define OVER_T "fn identity() -> T { return T(); } fn combine(a: T, b: T) -> T { return b; }"

typedef struct refusal {
    long_source source;
    const char *message;
} refusal;

/* pfx_layout_monoid reads a text without the checker, so the composer has to hold out alone. */
static void sources_past_a_limit_are_refused_in_little_memory(void **state) {
    (void)state;
    static const refusal sources[] = {
        {{"const a = ", "(", ""}, "64"},
        {{"alias T = array<u32, 65>;" OVER_T, "", ""}, "at most 256"},
        {{"alias T = array<array<array<u32, 65536>, 65536>, 65536>;" OVER_T, "", ""}, "4 GiB"},
        {{"struct T { @size(4294967292) a: u32, b: u32 }" OVER_T, "", ""}, "no attributes"},
        {{OVER_T "struct T {", "a#: u32,", "}"}, "at most 256"},
        {{OVER_T "alias T = A0;", "alias A# = A?;", "alias A# = u32;"}, "deep"},
        {{OVER_T "alias T = A0;", "struct A# { a: A?, b: A? }", "alias A# = u32;"}, "deep"},
        {{OVER_T "alias T = array<u32, a0>;", "const a# = a? * a?;", "const a# = 1;"}, "deep"},
        {{OVER_T "alias T = array<u32, ", "- ", "1>;"}, "a whole number"},
        {{OVER_T "alias T = ", "array<", "u32;"}, "deep"},
        {{OVER_T "alias T = T;", "", ""}, "deep"},
        {{OVER_T "alias T = u32; fn f() { workgroupBarrier(); }", "", ""}, "alone"},
        {{OVER_T "alias T = u32; fn f() -> T { return subgroupAdd(1u); }", "", ""}, "alone"},
        {{OVER_T "alias T = u32; fn f() { @unroll for (var k = 0u; k < 2000000000u; k++) {} }", "",
          ""},
         "@unroll"},
    };
    most_bytes = 32 << 20;
    for (size_t i = 0; i < PFX_COUNT(sources); i++) {
        pfx_scan_desc desc = {.wgsl = spell_out(sources[i].source, PFX_MAX_WGSL_BYTES),
                              .capacity = 1};
        pfx_recipe *recipe = NULL;
        assert_status(make_recipe(&least, &pfx_scan_declaration, &desc, &recipe), PFX_ERROR_SHADER,
                      ":");
        pfx_monoid_layout layout;
        assert_status(pfx_layout_monoid(PFX_U32, PFX_ADD, desc.wgsl, &layout), PFX_ERROR_SHADER,
                      sources[i].message);
    }
    most_bytes = SIZE_MAX;
}

/* Each of these crashed a driver, or kept glslang busy for minutes. */
static void sources_that_stand_for_vast_code_are_refused(void **state) {
    (void)state;
    static const refusal sources[] = {
        {{"fn f() { var a: array<u32, 1000000>; }", "", ""}, "more than 4096 scalars"},
        {{"var<private> a: array<vec4u, 1025>;", "", ""}, "more than 4096 scalars"},
        {{"var<storage> a: array<u32, 1000000>; fn f() { let b = a; }", "", ""}, "4096 scalars"},
        {{"var<storage> a: array<u32, 4096>; fn f() {", "let b# = a;", "}"}, "inlined"},
        {{"const a = array<u32, 4096>(); fn f() { var x = 0u;", "x = a[x];", "}"}, "inlined"},
        {{"fn f0() {}", "fn f?() { f#(); f#(); }", ""}, "inlined"},
    };
    most_bytes = 32 << 20;
    for (size_t i = 0; i < PFX_COUNT(sources); i++)
        assert_status(pfx_check_wgsl(spell_out(sources[i].source, 4096), 0), PFX_ERROR_SHADER,
                      sources[i].message);
    most_bytes = SIZE_MAX;
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "--thorough") == 0)
        stride = 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planning_survives_every_failed_allocation),
        cmocka_unit_test(translating_survives_every_failed_allocation),
        cmocka_unit_test(sources_past_a_limit_are_refused_in_little_memory),
        cmocka_unit_test(sources_that_stand_for_vast_code_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
