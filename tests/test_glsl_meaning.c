/* Runs translated code where GLSL's meaning differs from WGSL's, and compares with C. */
#include "watched_device.h"

#include <math.h>

/* A check is the body of a function that returns u32, and the word that it must give. */
typedef struct check {
    const char *wgsl;
    uint32_t expected;
} check;

static const char prelude[] =
    "struct Pair { a: vec3u, b: u32, c: array<vec2u, 2> }\n"
    "@group(0) @binding(0) var<storage> in: array<u32>;\n"
    "@group(0) @binding(1) var<storage, read_write> out: array<atomic<u32>>;\n"
    "var<private> counter: u32;\n"
    "var<workgroup> cell: atomic<u32>;\n"
    "var<workgroup> pair: Pair;\n"
    "fn next() -> u32 { counter++; return counter; }\n"
    "fn digits(a: u32, b: u32) -> u32 { return a * 10 + b; }\n"
    "fn twice(p: ptr<function, u32>) { *p *= 2; }\n"
    /* These hide a value from constant evaluation, and from the driver's. */
    "fn u(x: u32) -> u32 { return x + in[0]; }\n"
    "fn i(x: i32) -> i32 { return x + i32(in[0]); }\n"
    "fn f(x: f32) -> f32 { return bitcast<f32>(u(bitcast<u32>(x))); }\n";

static void run_kernel(const char *wgsl, uint32_t *words, size_t count) {
    pfx_device *device = open_watched((pfx_options){0});
    pfx_plan *plan = NULL;
    pfx_buffer *in = NULL, *out = NULL;
    pfx_job *job = NULL;
    assert_ok(
        pfx_plan_primitive(device, pfx_shader_primitive(), &(pfx_shader_desc){wgsl, 1}, &plan));
    assert_ok(pfx_create_buffer(device, sizeof *words, &in));
    assert_ok(pfx_create_buffer(device, count * sizeof *words, &out));
    assert_ok(pfx_upload(device, pfx_buffer_range(in), &(uint32_t){0}));
    assert_ok(pfx_bind(
        plan, &(pfx_buffers){.in = pfx_buffer_range(in), .out = pfx_buffer_range(out)}, &job));
    assert_ok(pfx_run(job, 1));
    assert_ok(pfx_download(device, words, pfx_buffer_range(out)));
    pfx_destroy_job(job);
    pfx_destroy_buffer(in);
    pfx_destroy_buffer(out);
    pfx_destroy_plan(plan);
    close_watched(device);
}

static void run_checks(const check *checks, size_t count) {
    pfx_arena arena = {0};
    pfx_text wgsl = {.arena = &arena};
    pfx_text_add(&wgsl, prelude);
    for (size_t i = 0; i < count; i++)
        pfx_text_printf(&wgsl, "fn check%zu() -> u32 { %s }\n", i, checks[i].wgsl);
    pfx_text_add(&wgsl, "@compute @workgroup_size(1) fn main() {\n");
    for (size_t i = 0; i < count; i++)
        pfx_text_printf(&wgsl, "counter = 0; atomicStore(&out[%zu], check%zu());\n", i, i);
    pfx_text_add(&wgsl, "}\n");

    uint32_t *words = pfx_arena_alloc(&arena, count * sizeof *words);
    run_kernel(pfx_text_string(&wgsl), words, count);
    for (size_t i = 0; i < count; i++)
        if (words[i] != checks[i].expected)
            fail_msg("%s\ngave %#x, not %#x", checks[i].wgsl, words[i], checks[i].expected);
    pfx_arena_release(&arena);
}

#define WORD(expression, expected)                                                                 \
    { "return bitcast<u32>(" expression ");", (uint32_t)(expected) }

static uint32_t bits_of(float real) {
    uint32_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static void integers_follow_wgsl(void **state) {
    (void)state;
    const check checks[] = {
        WORD("u(3) << u(33)", 3 << 1),
        WORD("i(-64) >> u(34)", -16),
        WORD("u(7) / u(0)", 7),
        WORD("u(7) % u(0)", 0),
        WORD("i(-7) / i(0)", -7),
        WORD("i(-7) % i(0)", 0),
        WORD("i(-7) / 2", -7 / 2),
        WORD("i(-7) % 3", -7 % 3),
        WORD("i(7) % i(-3)", 7 % -3),
        WORD("i(-2147483648) / i(-1)", INT32_MIN),
        WORD("i(-2147483648) / -1", INT32_MIN),
        WORD("i(-2147483648) % i(-1)", 0),
        WORD("dot(vec2(i(-9), 9) / vec2(2, i(0)), vec2(100, 1))", -9 / 2 * 100 + 9),
        WORD("(20 % vec2(u(7), 0)).x", 20 % 7),
        WORD("firstLeadingBit(u(0))", UINT32_MAX),
        WORD("firstLeadingBit(i(-9))", 3),
        WORD("countLeadingZeros(i(-1)) + countLeadingZeros(i(0))", 32),
        WORD("countTrailingZeros(u(0)) + countTrailingZeros(u(8))", 35),
        WORD("extractBits(u(0xABCD1234), u(24), u(20))", 0xAB),
        WORD("extractBits(i(0xF0), u(4), u(4))", -1),
        WORD("insertBits(u(0), 0xFFF, u(28), u(12))", 0xF0000000),
        WORD("clamp(u(5), 9, u(2))", 2),
        WORD("dot4I8Packed(u(0xFF02), 0x0304)", -1 * 3 + 2 * 4),
        WORD("pack4xI8Clamp(vec4(i(-300), 300, -1, 2))", 0x02FF7F80),
        WORD("select(vec2(1u), vec2(2u), vec2(u(1), 0) > vec2(0)).x", 2),
    };
    run_checks(checks, PFX_COUNT(checks));
}

static void floats_and_constants_follow_wgsl(void **state) {
    (void)state;
    const check checks[] = {
        WORD("f(-7.5) % f(2)", bits_of(fmodf(-7.5F, 2))),
        WORD("round(f(2.5)) + round(f(3.5))", bits_of(6)),
        WORD("u32(f(-5))", 0),
        WORD("u32(f(1e20))", (uint32_t)nextafterf(0x1p32F, 0)),
        WORD("i32(f(1e20))", (int32_t)nextafterf(0x1p31F, 0)),
        WORD("i32(f(-1e20))", INT32_MIN),
        WORD("i32(f(-2.9))", -2),
        /* A fused multiply-add would keep the last term of the square. */
        WORD("f(1 + 0x1p-13) * f(1 + 0x1p-13) - f(1 + 0x1p-12)", 0),
        WORD("(mat2x2(f(1), 2, 3, 4) * vec2(5, 6)).y", bits_of(2 * 5 + 4 * 6)),
        WORD("f(0.1)", bits_of(0.1F)),
        WORD("f(0x1.fffffep127)", bits_of(0x1.fffffep127F)),
        WORD("f(7 / 2) + 7 / 2.0", bits_of(6.5F)),
        WORD("f(16777217.0 - 16777216.0)", bits_of(1)),
        WORD("u((1 << 40) / (1 << 10))", 1 << 30),
        WORD("4294967295u + 2u", 1),
        WORD("-7 % 3 + (-8 >> 1)", -5),
        WORD("u32(1e20f)", (uint32_t)nextafterf(0x1p32F, 0)),
        WORD("firstLeadingBit(-9) + countOneBits(-1) + countTrailingZeros(8)", 3 + 32 + 3),
        WORD("array(1, 2.5, 3)[u(1)]", bits_of(2.5F)),
        {"const table = array(vec2(1, 2), vec2(3, 4)); return u32(table[u(1)].y + table[0].x);", 5},
    };
    run_checks(checks, PFX_COUNT(checks));
}

static void statements_follow_wgsl(void **state) {
    (void)state;
    const check checks[] = {
        {"let x = u(1); { let x = x + 1; { let x = x * 5; return x; } }", 10},
        {"return digits(counter, next());", 1},
        {"return counter * 10 + next();", 1},
        {"let a = (u(0) > 0) & (next() > 0); let b = (u(0) > 0) && (next() > 0); return counter;",
         1},
        {"var a = array(5u, 6, 7); a[next()] += 10; return a[1] + counter * 100;", 116},
        {"var a = array(5u, 6); var k = u(0); let p = &a[k]; k++; twice(p); return a[0];", 10},
        {"var sum = 0u; for (var k = 0u; k < u(3); k++) { var z: array<Pair, 9>;"
         "z[8].c[1].y += 1; sum += z[8].c[1].y; } return sum;",
         3},
        {"var k = 0u; var sum = 0u; loop { let step = u(1); if k == 2 { continue; }"
         "if k == 5 { break; } sum += k; continuing { k += step; break if k > 9; } }"
         "return digits(sum, k);",
         (1 + 3 + 4) * 10 + 5},
        {"var k = 0u; var sum = 0u; loop { switch k { case 1, 3: { continue; } case 2: { break; }"
         "default: { sum += 10; } } sum++; continuing { k++; break if k == u(5); } } return sum;",
         23},
        {"atomicStore(&cell, 9); atomicSub(&cell, u(2));"
         "let miss = atomicCompareExchangeWeak(&cell, next(), 3);"
         "let hit = atomicCompareExchangeWeak(&cell, 7, 4);"
         "return digits(miss.old_value, workgroupUniformLoad(&cell)) +"
         "u32(hit.exchanged && !miss.exchanged) * 100 + counter * 1000;",
         1174},
        {"pair = Pair(); pair.b = u(6); return workgroupUniformLoad(&pair).b + arrayLength(&in);",
         7},
    };
    run_checks(checks, PFX_COUNT(checks));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_follow_wgsl),
        cmocka_unit_test(floats_and_constants_follow_wgsl),
        cmocka_unit_test(statements_follow_wgsl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
