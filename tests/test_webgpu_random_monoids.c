/* Random monoids give the same bits through our GLSL as through naga. Each is a product of random
 * associative parts, between a random `lift` and `finish` that use much of the language. They keep
 * to integers, and to floats that stay whole, so that one answer is right.
 *
 *   test_webgpu_random_monoids [SEEDS]
 */
#include "check/cases/random.h"
#include "check/references/random.h"
#include "watched_device.h"

#include <stdio.h>

enum { COUNT = 500, OUT_WORDS = 12, PARTS = 3 };

static uint32_t seeds = 3;

/* ---- Programs ---- */

/* In a form, U, I, B and V stand for expressions of u32, i32, bool and vec3u. Each has `x` or `v`
 * somewhere, since a constant expression that overflows is an error. */
static const char *const words[] = {"x",
                                    "index",
                                    "v.y",
                                    "(x % 40)",
                                    "k",
                                    "pair.low",
                                    "(U + U)",
                                    "(U - 7)",
                                    "(U * U)",
                                    "(U / U)",
                                    "(U % U)",
                                    "(U / 3)",
                                    "(U & U)",
                                    "(U | U)",
                                    "(U ^ 0x5a5a5a5a)",
                                    "(U << U)",
                                    "(U >> U)",
                                    "(~U)",
                                    "min(U, U)",
                                    "max(U, 99)",
                                    "countOneBits(U)",
                                    "reverseBits(U)",
                                    "firstLeadingBit(U)",
                                    "firstTrailingBit(U)",
                                    "countLeadingZeros(U)",
                                    "extractBits(U, U % 40, U % 40)",
                                    "insertBits(U, U, U % 40, U % 40)",
                                    "select(U, U, B)",
                                    "u32(B)",
                                    "bitcast<u32>(I)",
                                    "u32(I)",
                                    "dot(V, V)",
                                    "V.z",
                                    "V[U % 3]",
                                    "u32(f32(U & 1023) * f32(U & 255) + 3)",
                                    "u32(floor(f32(U & 4095) * 0.25))",
                                    "walk(U, U)",
                                    "array(U, 5, U)[U % 3]",
                                    "Pair(U, I).low",
                                    "stir(&k, U)",
                                    "stir(&pair.low, U)",
                                    "stir(&row[U], U)",
                                    "row[U]",
                                    "trade(&row[U], &row[U])",
                                    "(k + stir(&k, U) * k)",
                                    "array(k, U, k)[U]",
                                    "walk(k, U)"};
static const char *const integers[] = {"i32(x)",
                                       "bitcast<i32>(v.x)",
                                       "(i32(x % 7) - 3)",
                                       "(I + I)",
                                       "(I * -3)",
                                       "(I / I)",
                                       "(I % I)",
                                       "(I >> U)",
                                       "(-I)",
                                       "abs(I)",
                                       "sign(I)",
                                       "clamp(I, -1000, 1000)",
                                       "max(I, I)",
                                       "i32(U)",
                                       "firstLeadingBit(I)",
                                       "extractBits(I, U % 40, U % 40)",
                                       "i32(-f32(U & 4095) * 0.5)"};
static const char *const truths[] = {"(x > index)", "(U < U)",    "(I >= I)", "(!B)",
                                     "(B && B)",    "(B || B)",   "(B != B)", "(stir(&k, U) > U)",
                                     "any(V == V)", "all(V <= V)"};
static const char *const vectors[] = {"v",
                                      "v.zxy",
                                      "vec3(U, 1, U)",
                                      "vec3u(U)",
                                      "(V + V)",
                                      "(V * U)",
                                      "(U - V)",
                                      "(V / V)",
                                      "(V % 5)",
                                      "(V >> V)",
                                      "min(V, V)",
                                      "select(V, V, V < V)",
                                      "countOneBits(V)",
                                      "vec3(V.yx, U)",
                                      "vec3u(-vec3i(V))"};

/* S stands for a statement. They change the variables that VARIABLES declares. */
static const char *const statements[] = {
    "k += U;",
    "row[U] ^= U;",
    "pair.low = U;",
    "pair.high %= I;",
    "k <<= U;",
    "row[U]++;",
    "stir(&row[U], U);",
    "{ let to = &row[U]; S stir(to, *to); }",
    "if B { S } else if B { S } else if B { S } else { S }",
    "for (var i = U % 2; i < 3 && B; i += 1 + U % 2) { var sum: u32; sum += U; k ^= sum; S }",
    "{ var i = 0; while i < 2 && (B || i < 1) { i++; if B { continue; } S } }",
    "{ var i = 0; loop { S continuing { var by: i32; by++; i += by; break if B || i > 1; } } }",
    "switch U % 3 { case 0: { S } default: { S } }"};

#define VARIABLES "var k = x; var pair = Pair(index, i32(x)); var row = array(x, 1, v.z);\n"

static void expand(pfx_text *text, pfx_dice *dice, const char *form, int depth) {
    static const struct {
        const char *const *forms;
        uint32_t count, leaves;
    } kinds[] = {{words, PFX_COUNT(words), 6},
                 {integers, PFX_COUNT(integers), 3},
                 {truths, PFX_COUNT(truths), 1},
                 {vectors, PFX_COUNT(vectors), 2},
                 {statements, PFX_COUNT(statements), 7}};
    static const char letters[] = "UIBVS";
    for (const char *at = form; *at; at++) {
        bool is_in_name = at[1] >= 'a' && at[1] <= 'z';
        const char *letter = is_in_name ? NULL : strchr(letters, *at);
        if (!letter) {
            pfx_text_append(text, at, 1);
            continue;
        }
        size_t kind = letter - letters;
        uint32_t choice = pfx_roll(dice, depth > 0 ? kinds[kind].count : kinds[kind].leaves);
        expand(text, dice, kinds[kind].forms[choice], depth - 1);
    }
}

static const struct part {
    const char *type, *identity, *combine, *lift, *word;
} parts[] = {
    {"u32", "0", "return a + b;", "U", "a"},
    {"i32", "-2147483648", "return max(a, b);", "I", "u32(a)"},
    {"vec3u", "vec3(0)", "return a ^ b;", "V", "a.x + a.y - a.z"},
    {"vec2u", "vec2(1, 0)", "return vec2(a.x * b.x, a.y * b.x + b.y);", "vec2(U | 1, U)",
     "a.x ^ a.y"},
    {"f32", "0", "return a + b;", "f32(U & 255)", "u32(a)"},
    {"Pair", "Pair()", "var c = b; if c.low == 0 { c = a; } return c;", "Pair(U % 3, I)",
     "select(0, a.low + u32(a.high), a.low > 0)"},
    {"array<u32, 2>", "array(0, 0)",
     "let low = a[0] + b[0];\n"
     "return array(low, a[1] + b[1] + u32(low < a[0]));",
     "array(U, U)", "a[0] - a[1]"},
};

static const char helpers[] =
    "struct Pair { low: u32, high: i32 }\n"
    "fn nudge(to: ptr<function, u32>, by: u32) { *to = *to * 31 + by; }\n"
    "fn stir(to: ptr<function, u32>, by: u32) -> u32 { nudge(to, by); return *to >> 3; }\n"
    "fn trade(a: ptr<function, u32>, b: ptr<function, u32>) -> u32 {\n"
    "    let old = *a; *a = *b; *b = old + 1; return old;\n"
    "}\n"
    "fn walk(start: u32, steps: u32) -> u32 {\n"
    "    var sum = start;\n"
    "    for (var k = 0u; k < steps % 5; k++) {\n"
    "        switch (sum + k) % 4 {\n"
    "            case 0: { continue; }\n"
    "            case 1, 2: { nudge(&sum, k); }\n"
    "            default: { sum >>= 1; }\n"
    "        }\n"
    "        sum++;\n"
    "    }\n"
    "    return sum;\n"
    "}\n";

static const char *random_monoid(pfx_arena *arena, pfx_dice *dice) {
    pfx_text text = {.arena = arena};
    pfx_text_add(&text, helpers);
    for (int i = 0; i < PARTS; i++) {
        const struct part *part = &parts[pfx_roll(dice, PFX_COUNT(parts))];
        pfx_text_printf(&text, "alias P%d = %s;\n", i, part->type);
        pfx_text_printf(&text, "fn empty%d() -> P%d { return %s; }\n", i, i, part->identity);
        pfx_text_printf(&text, "fn join%d(a: P%d, b: P%d) -> P%d { %s }\n", i, i, i, i,
                        part->combine);
        pfx_text_printf(&text, "fn word%d(a: P%d) -> u32 { return %s; }\n", i, i, part->word);
        pfx_text_printf(
            &text, "fn make%d(x: u32, v: vec3u, index: u32) -> P%d { " VARIABLES "return ", i, i);
        expand(&text, dice, part->lift, 3);
        pfx_text_add(&text, "; }\n");
    }
    pfx_text_printf(&text,
                    "struct T { a: P0, b: P1, c: P2 }\n"
                    "alias In = u32;\n"
                    "alias Out = array<u32, %d>;\n"
                    "fn identity() -> T { return T(empty0(), empty1(), empty2()); }\n"
                    "fn combine(l: T, r: T) -> T { return T(join0(l.a, r.a), join1(l.b, r.b), "
                    "join2(l.c, r.c)); }\n"
                    "fn lift(x: In, index: u32) -> T {\n"
                    "    let v = vec3(x >> 8, x * x, index);\n"
                    "    return T(make0(x, v, index), make1(x, v, index), make2(x, v, index));\n"
                    "}\n"
                    "fn finish(t: T, index: u32) -> Out {\n"
                    "    let v = vec3(word0(t.a), word1(t.b), word2(t.c));\n"
                    "    let x = v.x ^ v.y ^ v.z;\n"
                    "    " VARIABLES,
                    OUT_WORDS);
    expand(&text, dice, "    S\n    S\n    S\n    S\n", 2);
    pfx_text_add(&text, "    return Out(v.x, v.y, v.z");
    for (int i = PARTS; i < OUT_WORDS - 1; i++)
        expand(&text, dice, ",\n        U", 3);
    pfx_text_add(&text,
                 ",\n        k ^ pair.low ^ u32(pair.high) ^ row[0] ^ row[1] ^ row[2]);\n}\n");
    return pfx_text_string(&text);
}

/* ---- Running them ---- */

static void both_compilers_give_the_same_bits(void **state) {
    (void)state;
    static const pfx_backend backends[] = {PFX_BACKEND_VULKAN, PFX_BACKEND_WEBGPU};
    static const uint32_t edges[] = {0, 1, 31, 32, INT32_MAX, 1U << 31, UINT32_MAX};
    static uint32_t in[COUNT], out[2][COUNT][OUT_WORDS];
    for (size_t i = 0; i < COUNT; i++)
        in[i] = i % 3 ? pfx_random(0, i) : edges[i % PFX_COUNT(edges)];
    pfx_device *gpus[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(pfx_open(&(pfx_open_desc){.backend = backends[i]}, &gpus[i]));
        assert_ok(pfx_set_tuning(gpus[i], "tile.threads=16,tile.words=1"));
    }

    for (uint32_t seed = 0; seed < seeds; seed++) {
        pfx_arena arena = {0};
        pfx_scan_desc desc = {.wgsl = random_monoid(&arena, &(pfx_dice){.seed = seed})};
        pfx_status status = PFX_SUCCESS;
        for (size_t i = 0; i < 2 && status.code == PFX_OK; i++)
            status = pfx_during(pfx_scan(gpus[i], &desc, in, out[i], COUNT), i ? "naga" : "GLSL");
        if (status.code == PFX_OK)
            status = pfx_compare("GLSL's words", (pfx_footprint){.bytes = 4}, out[0], out[1],
                                 COUNT * OUT_WORDS);
        if (status.code != PFX_OK) {
            (void)fputs(desc.wgsl, stderr);
            fail_msg("seed %u: %s", seed, status.message);
        }
        pfx_arena_release(&arena);
    }
    pfx_close(gpus[0]);
    pfx_close(gpus[1]);
}

int main(int count, char **arguments) {
    if (count > 1)
        seeds = strtoul(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_compilers_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
