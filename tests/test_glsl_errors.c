/* What the translator refuses, where it points, and what it says. */
#include "core/translator/translate.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define BODY(statements) "fn f(p: u32) { " statements " }"

/* In each source, a backquote marks the place of the error. */
static const struct {
    const char *source, *message;
} refusals[] = {
    {BODY("let a = p `+ 1.5;"), "'+' cannot take u32 and abstract-float"},
    {BODY("let a: i32 = `p;"), "expected i32, found u32; convert it with i32(...)"},
    {BODY("let a: u32 = `-1;"), "-1 does not fit in u32"},
    {BODY("let a = `3000000000;"), "does not fit in i32"},
    {BODY("let a = `1e39f;"), "not a finite f32"},
    {BODY("let a = `012;"), "not a WGSL number"},
    {BODY("let a = 9223372036854775807 `+ 1;"), "overflows"},
    {BODY("let a = 1i `<< 31;"), "overflows i32"},
    {BODY("let a = p / `0;"), "constant zero"},
    {BODY("let a = p << `32;"), "below 32"},
    {BODY("let a = p & 1 `+ 2;"), "add parentheses"},
    {BODY("let a = true && true `|| false;"), "add parentheses"},
    {BODY("let a = `-p;"), "subtract it from 0u"},
    {BODY("let a = vec2(p) `+ vec3(p);"), "vec2<u32> and vec3<u32>"},
    {BODY("let a = vec2(p).`z;"), "has no 'z'"},
    {BODY("let a = `vec3(p, p);"), "takes 3 components, not 2"},
    {BODY("let a = array(1, 2)[`2];"), "index 2 is outside"},
    {BODY("let a = `bitcast<vec2f>(p);"), "cannot bitcast"},
    {BODY("let a = `min(p);"), "takes 2 arguments, not 1"},
    {BODY("let a = `sqrt(p);"), "'sqrt' cannot take (u32)"},
    {BODY("let a = `missing;"), "unknown name 'missing'"},
    {BODY("let a = `missing();"), "unknown function 'missing'"},
    {BODY("`releaseFence();"), "unknown function 'releaseFence'"},
    {BODY("let a: `float = 1;"), "unknown type 'float'"},
    {BODY("let a: `u64 = 1;"), "no 64-bit integers"},
    {BODY("let min = 1; let a = `min(1, 2);"), "not a function here"},
    {BODY("let `self = 1;"), "reserved word"},
    {BODY("let `p = 1;"), "already declared on line 1"},
    {BODY("let a = 1; `a = 2;"), "use a 'var'"},
    {BODY("`p++;"), "use a 'var'"},
    {BODY("var a = vec2u(); `a.xy = a;"), "swizzle"},
    {BODY("var a = vec2u(); let b = `&a.x;"), "'&' takes a 'var'"},
    {BODY("var a = 1.0; a`++;"), "use '+= 1'"},
    {BODY("const a = `p;"), "'p' is not a constant"},
    {BODY("var a: array<u32, `0>;"), "must be from 1"},
    {BODY("var a: array<vec4u, 1000000000`>;"), "2 GiB"},
    {BODY("if `p {}"), "expected bool, found u32"},
    {BODY("`switch p { case 1: {} }"), "no default"},
    {BODY("switch p { case 1, `1, default {} }"), "already has this case"},
    {BODY("`break;"), "inside a loop"},
    {BODY("`loop {}"), "never ends"},
    {BODY("loop { if p > 0 { continue; } let a = p; continuing { break if `a > 0; } }"), "skips"},
    {BODY("return `1;"), "returns nothing"},
    {BODY("let a = `workgroupBarrier();"), "returns nothing"},
    {BODY("`min(p, p);"), "unused"},
    {BODY("let a = 1 `let b = 2;"), "expected ';', found 'let'"},
    {BODY("let a = `1h;"), "needs f16"},
    {BODY("let a = `f64(p);"), "needs f64"},
    {BODY("let a = `subgroupAdd(p);"), "needs subgroups"},
    {"fn f(p: bool) -> u32 {\r\n  if p { return 1; }\r\n`}", "can end without returning u32"},
    {"fn f() { g(); }\nfn g() { `f(); }", "recursive"},
    {"fn f(p: u32) {}\nfn g() { `f(); }", "takes 1 argument, not 0"},
    {"fn f(p: `ptr<storage, u32>) {}", "only ptr<function> and ptr<private>"},
    {"const a = b;\nconst b = `a;", "in terms of itself"},
    {"struct A { a: array<`A, 2> }", "in terms of itself"},
    {"struct A { a: u32, `a: u32 }", "already has a member"},
    {"struct A { @`align(16) a: u32 }", "add padding members"},
    {"struct A { a: u32`; }", "expected ',' or '}'"},
    {"alias A = u32\n`fn f() {}", "expected ';', found 'fn'"},
    {"const_assert `1 > 2;", "is false"},
    {"`override a = 1;", "use 'const'"},
    {"var `a: u32;", "address space"},
    {"var<storage> `a: bool;", "use u32"},
    {"var<uniform> `a: mat2x2f;", "multiples of 16 bytes"},
    {"var<uniform> `a: array<f32, 4>;", "multiples of 16 bytes"},
    {"struct A { a: f32 } struct B { a: A, b: f32 } var<uniform> `b: B;", "multiples of 16 bytes"},
    {"var<storage> a: array<u32>; fn f() { `a[0] = 1; }", "read-only"},
    {"var<workgroup> a: atomic<u32>; fn f() { let b = `a; }", "atomicLoad"},
};

static void errors_name_their_place_and_cause(void **state) {
    (void)state;
    pfx_arena arena = {0};
    for (size_t i = 0; i < PFX_COUNT(refusals); i++) {
        const char *marked = refusals[i].source, *mark = strchr(marked, '`');
        unsigned line = 1, column = 1;
        for (const char *c = marked; c < mark; c++) {
            line += *c == '\n';
            column = *c == '\n' ? 1 : column + 1;
        }
        const char *source = pfx_format(&arena, "%.*s%s", (int)(mark - marked), marked, mark + 1);
        const char *place = pfx_format(&arena, "%u:%u: ", line, column);
        pfx_status status = pfx_check_wgsl(source, 0);
        if (status.code != PFX_ERROR_SHADER || strncmp(status.message, place, strlen(place)) != 0 ||
            !strstr(status.message, refusals[i].message))
            fail_msg("%s\ngave: %s", marked, status.message);
    }
    pfx_arena_release(&arena);
}

static void features_and_unbound_resources_are_accepted(void **state) {
    (void)state;
    const char *source = "var<storage> a: array<f64>; fn f() -> f16 { return f16(a[0] * 2lf); }";
    assert_string_equal(pfx_check_wgsl(source, PFX_FEATURE_F16 | PFX_FEATURE_F64).message, "");
}

/* Each `#` in the piece becomes its number, and each `?` the next number. */
static const char *repeat(pfx_arena *arena, const char *start, const char *piece, const char *end) {
    pfx_text text = {.arena = arena};
    pfx_text_add(&text, start);
    for (unsigned i = 0; text.length < PFX_MAX_WGSL_BYTES - 200; i++) {
        for (const char *c = piece; *c; c++) {
            if (*c == '#' || *c == '?')
                pfx_text_printf(&text, "%u", i + (*c == '?'));
            else
                pfx_text_append(&text, c, 1);
        }
    }
    pfx_text_add(&text, end);
    return pfx_text_string(&text);
}

static void long_sources_pass_or_meet_a_stated_limit(void **state) {
    (void)state;
    static const struct {
        const char *start, *piece, *end, *message;
    } sources[] = {
        {"fn f(p: i32) { let a = ", "- ", "p; }", "more than 256 deep"},
        {"fn f(p: i32) { let a = p", "+p", "; }", "more than 256 operations"},
        {"fn f(p: vec2i) { let a = p", ".yx", "; }", "more than 256 operations"},
        {"fn f(p: i32) { if p == 0 {}", " else if p == # {}", "}", "too deep here for browsers"},
        {"alias A = ", "array<", "u32;", "more than 256 deep"},
        {"", "const a# = a?;", "", "more than 256 deep"},
        {"fn f0() {}", "fn f?() { f#(); }", "", "more than 256 deep"},
        {"struct A0 { a: u32 }", "struct A? { a: A#, b: A# }", "", "more than 15 deep"},
        {"const a = array(", "1,", ");", "at most 4096 arguments"},
        {"const a = array<f32, 4096>();", "const a# = a;", "", "takes over 128 MiB"},
        {"const a = 0", "+1", ";", ""},
        {"const a0 = 0;", "const a? = a# + 1;", "", ""},
        {"fn f(p: f32) { let a0 = p;", "let a? = a# * p;", "}", ""},
        {"fn f(p: u32) { switch p { default {}", "case # {}", "} }", ""},
    };
    for (size_t i = 0; i < PFX_COUNT(sources); i++) {
        pfx_arena arena = {0};
        pfx_status status =
            pfx_check_wgsl(repeat(&arena, sources[i].start, sources[i].piece, sources[i].end), 0);
        pfx_arena_release(&arena);
        if (status.code != (*sources[i].message ? PFX_ERROR_SHADER : PFX_OK) ||
            !strstr(status.message, sources[i].message))
            fail_msg("%s\ngave: %s", sources[i].piece, status.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_their_place_and_cause),
        cmocka_unit_test(features_and_unbound_resources_are_accepted),
        cmocka_unit_test(long_sources_pass_or_meet_a_stated_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
