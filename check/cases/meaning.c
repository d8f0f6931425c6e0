/* The caller's WGSL means the same to every compiler. Each row is a construct that one of them gets
 * wrong or refuses, with the value that WGSL gives it. Compiling is the cost, so a table's rows
 * share one kernel. */
#include "check/trial.h"

/* `body` is that of a function whose parameter `x` is 3, which no compiler knows. */
typedef struct row {
    uint32_t value;
    const char *body;
} row;

static const char shared[] =
    "struct Pair { a: u32, b: array<u32, 3> }\n"
    "alias Twins = array<u32, 2>;\n"
    "var<private> cells: array<u32, 2>;\n"
    "var<private> origin: vec2u;\n"
    "var<private> highest = bitcast<f32>(0x7f800000u);\n"
    "var<storage> table: array<u32>;\n"
    "const LOWEST = bitcast<f32>(0xff800000u);\n"
    "const ENDS = vec2(LOWEST, -LOWEST);\n"
    "const SQUARE = mat2x2f(1, 2, 3, 4) * mat2x2f(1, 2, 3, 4);\n"
    "const LENGTH = dot(vec2(1, 2), vec2(3, 4));\n"
    "const STEPS = array(vec2(1, 2), vec2(0, 0), vec2(5, 6), vec2(7, 8));\n"
    "fn push(to: ptr<function, u32>) -> u32 { *to = *to * 10 + 1; return *to; }\n"
    "fn count(to: ptr<function, u32>) -> bool { *to += 1; return true; }\n"
    "fn swap(a: ptr<function, u32>, b: ptr<function, u32>) { let c = *a; *a = *b; *b = c; }\n"
    "fn grow(to: ptr<private, u32>) -> u32 { *to += 5; return 1; }\n"
    "fn mark() -> u32 { cells[0] += 1; return 10; }\n"
    "fn digits(a: u32, b: u32, c: u32) -> u32 { return a * 10000 + b * 100 + c; }\n"
    "fn bits(a: bool, b: bool) -> u32 { return u32(a) + 2 * u32(b); }\n"
    "@must_use fn one() -> u32 { return 1; }\n";

static const row order[] = {
    {21, "var sum = 0u; for (var i = 0u; i < x; i++) { var a: u32; var b: vec2u; "
         "var c: Pair; a += 1; b.x += 2; c.b[1] += 4; sum += a + b.x + c.b[1]; } return sum;"},
    {3, "var n = 0u; loop { continuing { var c: u32; c++; n += c; break if n >= x - 1 && n > 2; } "
        "} return n;"},
    {3, "var n = x; let b = x > 5 && count(&n); return n + u32(b);"},
    {4, "var n = x; let b = x < 5 || count(&n); return n + u32(b);"},
    {40102, "var n = x; let r = digits(u32(x > 5 && count(&n)), u32(x < 5 && count(&n)), 2); "
            "return r + 10000 * n;"},
    {24, "var n = x; if x > 5 && count(&n) { return 1; } else if x < 5 && count(&n) { n += 20; } "
         "else if count(&n) { return 2; } return n;"},
    {6, "var n = 0u; var i = 0u; while i < x && count(&n) { i++; if i == 2 { continue; } } return "
        "n + i;"},
    {1113, "var n = 0u; var m = 0u; for (var i = 0u; i < x && count(&n); i += u32(i > 9 && "
           "count(&n)) + 1) { push(&m); } return m * 10 + n;"},
    {2, "var n = 0u; var i = 0u; loop { i++; continuing { break if i == x || !count(&n); } } "
        "return n;"},
    {13, "var n = x; let a = array(10u, 20u); return a[u32(x > 5 && count(&n))] + n;"},
    {0, "let d = x - 3; return u32(d != 0 && x / d > 0) + u32(x < 2 && table[x * 1000] > 0);"},
    {34, "var k = x; k += push(&k); return k;"},
    {33131, "var k = x; return digits(k, push(&k), k);"},
    {65, "var k = x; return k + push(&k) + k;"},
    {34, "var k = x; let v = vec2(k, push(&k)); return v.x + v.y;"},
    {100, "var a = array(0u, 0u); var i = x - 3; a[i] = push(&i); return a[0] * 100 + a[1];"},
    {106, "var a = array(5u, 5u); var i = x - 3; a[push(&i)]++; return i * 100 + a[1];"},
    {13, "cells[0] = x; cells[0] += mark(); return cells[0];"},
    {31004, "cells[0] = x; return digits(cells[0], mark(), cells[0]);"},
    {31, "var k = x; switch k + push(&k) { case 34: { return k; } default: { return 0; } }"},
    {31, "var t = Pair(x, array(1, 2, 3)); push(&t.a); return t.a;"},
    {2121, "var t = Pair(x, array(1, 2, 3)); var i = x - 2; let p = &t.b[i]; i++; return push(p) * "
           "100 + t.b[1];"},
    {73, "var a = array(x, 7u); swap(&a[0], &a[1]); return a[0] * 10 + a[1];"},
    {35, "var p: array<Twins, 2>; p[1] = Twins(x, 5); return p[x - 2][0] * 10 + p[1][1];"},
    {30108, "cells[1] = x; return digits(cells[1], grow(&cells[1]), cells[1]);"},
};

static const row constants[] = {
    {0xc0400000, "return bitcast<u32>(max(bitcast<f32>(0xff800000u), -f32(x)));"},
    {3, "const END = ENDS.y; return bits(f32(x) < END, f32(x) > ENDS.x);"},
    {1, "const BOTH = bitcast<vec2f>(vec2(0x7f800000u, 0x7fc00000u)); return u32(BOTH[x - 3] > "
        "1e38);"},
    {3, "return bits(f32(x) < highest, unpack2x16float(0x7c00u).x > f32(x));"},
    {6, "let word = 0x42003c00u; return u32(unpack2x16float(word).y) + x;"},
    {0x80000003, "return bitcast<u32>(-0.0) | x;"},
    {0x7f7fffff, "return bitcast<u32>(3.4028234e38f) | x;"},
    {22, "return u32(SQUARE[x - 2].y);"},
    {11, "var a: array<u32, LENGTH>; a[10] = x; return a[10] + u32(STEPS[x].y);"},
    {2, "return clamp(x, 9u, 2u);"},
    {0x80000003, "return extractBits(x, 30, 10) + insertBits(x, 7u, 31, 5);"},
    {0xffffffff, "let zeros = vec2u(); return (~vec2(zeros.x, 0u)).x + x - 3;"},
    {5, "var zero: u32; return (vec2(zero, 1u) + vec2(5u, 1u)).x;"},
    {5, "return (vec2(origin.x, 1u) + vec2(5u, 1u)).x;"},
    {9, "let t = Pair(7, array(0, 0, 0)); return (vec2(t.b[1], t.a) | vec2(9u)).x;"},
    {933, "let a = array(1u, 2u, 3u); var v = vec3(4u, 5u, 6u); v[x + 4] = 9; return a[x + 9] + "
          "a[-i32(x)] * 10 + v.z * 100;"},
    {80, "return table[x * 1000];"},
    {132, "return (1u << (x + 31)) + (256u >> (x * 11));"},
    {7, "var r = -i32(x) - 4; r %= i32(x) + 1; return u32(10 + r + i32(x) % (i32(x) - 3));"},
    {0x0201807f, "return pack4xI8Clamp(vec4(i32(x) * 100, -300, 1, 2));"},
    {3, "let y = 5u; return bits(x < y, y > x);"},
    {3, "one(); var<function> y: u32; return x + y;"},
    {83, "let min = 2u; let arrayLength = 1u; let u32 = table[x]; return u32 + min + arrayLength;"},
};

static const row halves[] = {
    {3, "const ENDS = bitcast<vec2h>(0x7c00fc00u); return bits(ENDS.x < f16(x), ENDS.y > 6e4h);"},
    {0xfc004200, "return bitcast<u32>(vec2(f16(x), bitcast<vec2h>(0xfc00u).x));"},
    {0x42003c00, "return bitcast<vec2u>(bitcast<vec4h>(vec2(0x3c004200u, x)).wzyx).y;"},
};

typedef struct rows {
    const row *first;
    size_t count;
} rows;

static pfx_status check_rows(pfx_checker *checker, const void *spec) {
    const rows *all = spec;
    pfx_text text = {.arena = &checker->arena}, calls = text;
    for (size_t i = 0; i < all->count; i++) {
        pfx_text_printf(&text, "fn row%zu(x: u32) -> u32 { %s }\n", i, all->first[i].body);
        pfx_text_printf(&calls, "row%zu(x), ", i);
    }
    pfx_text_printf(&text,
                    "%salias T = u32;\n"
                    "fn identity() -> T { return 0; }\n"
                    "fn combine(left: T, right: T) -> T { return left + right; }\n"
                    "fn finish(x: T, index: u32) -> array<u32, %zu> { return array(%s); }\n",
                    shared, all->count, pfx_text_string(&calls));
    static const uint32_t in[] = {1, 2}, table[] = {50, 60, 70, 80};
    uint32_t *out = pfx_arena_alloc(&checker->arena, all->count * sizeof *out);
    if (checker->arena.failed)
        return PFX_NO_MEMORY;
    PFX_TRY(pfx_reduce_arrays(checker->device, &(pfx_reduce_desc){.wgsl = pfx_text_string(&text)},
                              &(pfx_arrays){.in = in, .out = out, .extra = {{table, sizeof table}}},
                              PFX_COUNT(in)));
    for (size_t i = 0; i < all->count; i++)
        PFX_TRY(pfx_during(
            pfx_compare("value", (pfx_footprint){.bytes = 4}, &out[i], &all->first[i].value, 1),
            "%s", all->first[i].body));
    return PFX_SUCCESS;
}

/* A predicate takes another way into its kernels. */
static pfx_status check_predicate(pfx_checker *checker, const void *spec) {
    (void)spec;
    static const uint32_t in[] = {4, 1, 9, 2}, expected[] = {2, 1, 2};
    const char *wgsl = "fn count(to: ptr<function, u32>) -> bool { *to += 1; return true; }\n"
                       "fn keep(x: u32, index: u32) -> bool {\n"
                       "    var n = array(0u, 0u);\n"
                       "    _ = x > 3 && count(&n[1]);\n"
                       "    return n[1] == 0 && f32(x) < bitcast<f32>(0x7f800000u);\n"
                       "}\n";
    uint32_t out[1 + PFX_COUNT(in)] = {0};
    PFX_TRY(pfx_select_arrays(checker->device, &(pfx_select_desc){.wgsl = wgsl},
                              &(pfx_arrays){.in = in, .count_out = out, .out = out + 1},
                              PFX_COUNT(in)));
    return pfx_compare("the count and the elements", (pfx_footprint){.bytes = 4}, out, expected,
                       PFX_COUNT(expected));
}

/* The text that goes into the caller's own kernel. */
static pfx_status check_collectives(pfx_checker *checker, const void *spec) {
    (void)spec;
    pfx_collectives_desc desc = {
        .wgsl = "alias T = u32;\n"
                "var<private> highest = bitcast<f32>(0x7f800000u);\n"
                "fn add(to: ptr<function, u32>, x: u32) -> bool { *to += x; return true; }\n"
                "fn identity() -> T { return u32(highest < 1e38); }\n"
                "fn combine(left: T, right: T) -> T {\n"
                "    var sum = array(left);\n"
                "    _ = add(&sum[0], right) || add(&sum[0], 1);\n"
                "    return sum[0];\n"
                "}\n",
        .workgroup_size = 4};
    char *source = NULL;
    PFX_TRY(pfx_collectives(checker->device, &desc, &source));
    pfx_shader_desc shader = {
        pfx_format(&checker->arena,
                   "%s@group(0) @binding(1) var<storage, read_write> out: array<u32>;\n"
                   "@compute @workgroup_size(4)\n"
                   "fn main(@builtin(local_invocation_index) thread: u32) {\n"
                   "    pfx_join(thread);\n"
                   "    out[thread] = pfx_workgroup_scan(thread + 5u).before;\n"
                   "}\n",
                   source),
        desc.workgroup_size};
    pfx_free(source);
    if (checker->arena.failed)
        return PFX_NO_MEMORY;
    static const uint32_t expected[] = {0, 5, 11, 18};
    pfx_footprint word = {.bytes = 4};
    pfx_trial trial = {.count = 1};
    trial.slots[PFX_ROLE_IN] = pfx_input_slot(word, expected, 1);
    trial.slots[PFX_ROLE_OUT] = pfx_output_slot(word, expected, PFX_COUNT(expected));
    PFX_TRY(pfx_check_plan(checker, pfx_shader_primitive(), &shader, &trial.plan));
    return pfx_run_trial(checker, &trial);
}

static void add_rows(pfx_case_list *list, const char *name, rows table, uint32_t features) {
    pfx_add_case(list,
                 (pfx_case){.run = check_rows,
                            .scope = PFX_SCOPE_ONE_DEVICE,
                            .features = features,
                            .spec = &table,
                            .spec_bytes = sizeof table},
                 "meaning/%s", name);
}

void pfx_add_meaning_cases(pfx_case_list *list) {
    add_rows(list, "order", (rows){order, PFX_COUNT(order)}, 0);
    add_rows(list, "constants", (rows){constants, PFX_COUNT(constants)}, 0);
    add_rows(list, "f16", (rows){halves, PFX_COUNT(halves)}, PFX_FEATURE_F16);
    pfx_add_case(list, (pfx_case){.run = check_predicate, .scope = PFX_SCOPE_ONE_DEVICE},
                 "meaning/predicate");
    pfx_add_case(list, (pfx_case){.run = check_collectives, .scope = PFX_SCOPE_ONE_DEVICE},
                 "meaning/collectives");
}
