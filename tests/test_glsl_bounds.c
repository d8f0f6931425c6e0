/* The caller's WGSL indexes far out of range. Each access must land on the last element. */
#include "core/base/numbers.h"
#include "watched_device.h"

#define GUARD 0xDEADBEEFU

static const uint32_t indices[] = {0, 1, 3, 4, 5, 64, 1U << 30, 1U << 31, UINT32_MAX};
enum { COUNT = PFX_COUNT(indices) };

static uint32_t clamped(uint32_t index, uint32_t length) {
    return (uint32_t)pfx_min(index, length - 1);
}

/* Each digit of the result comes through another kind of access, and equals the index used. */
static const char monoid[] =
    "alias T = u32;\n"
    "struct Table { first: u32, rest: array<u32> }\n"
    "const DIGITS = array(0u, 1, 2, 3, 4);\n"
    "var<private> grid: array<array<u32, 3>, 2>;\n"
    "var<uniform> rows: array<vec4u, 2>;\n"
    "var<storage> table: Table;\n"
    "var<storage, read_write> marks: array<atomic<u32>>;\n"
    "var<private> calls: u32;\n"
    "fn counted(at: u32) -> u32 { calls++; return at; }\n"
    "fn bump(p: ptr<function, array<u32, 2>>, at: u32) { p[counted(at)] += 1; }\n"
    "fn lift(at: u32, index: u32) -> T {\n"
    "  calls = 0;\n"
    "  grid = array(array(0u, 0, 0), array(0u, 0, 0));\n"
    "  let cell = &grid[at][i32(at)];\n"
    "  *cell = 1;\n"
    "  var pair: array<u32, 2>;\n"
    "  bump(&pair, at);\n"
    "  var vector: vec3u;\n"
    "  vector[at] = 1;\n"
    "  let digits = array(DIGITS[at], grid[1][1] + 2 * grid[1][2], pair[1], calls,\n"
    "      dot(vector, vec3(0, 1, 2)), u32(mat2x2f(0, 9, 9, 1)[at][at]), rows[at][at],\n"
    "      table.rest[at], table.rest[1000]);\n"
    "  var number = 0u;\n"
    "  for (var k = 0; k < 9; k++) { number = number * 10 + digits[k]; }\n"
    "  return number;\n"
    "}\n"
    "var<storage> ats: array<u32>;\n"
    "fn finish(sum: T, index: u32) -> T { atomicOr(&marks[ats[index]], 1u << index); return sum; "
    "}\n"
    "fn identity() -> T { return 0; }\n"
    "fn combine(left: T, right: T) -> T { return left + right; }\n";

/* Where the arrays lie in one buffer, in words. Guards fill the rest. */
enum { IN = 0, OUT = 64, ROWS = 128, TABLE = 192, MARKS = 257, WORDS = 384 };
enum { ROW_WORDS = 8, TABLE_WORDS = 4, MARK_WORDS = 5 };

static uint32_t lifted(uint32_t at) {
    const uint32_t digits[] = {clamped(at, 5),
                               clamped(at, 3),
                               clamped(at, 2),
                               1,
                               clamped(at, 3),
                               clamped(at, 2),
                               4 * clamped(at, 2) + clamped(at, 4),
                               clamped(at, 3),
                               2};
    uint32_t number = 0;
    for (size_t i = 0; i < PFX_COUNT(digits); i++)
        number = number * 10 + digits[i];
    return number;
}

static pfx_range words_at(const pfx_buffer *buffer, uint64_t first, uint64_t count) {
    return pfx_slice(pfx_buffer_range(buffer), 4 * first, 4 * count);
}

static void scan_words(pfx_device *gpu, uint32_t words[WORDS]) {
    pfx_plan *plan = NULL;
    pfx_buffer *buffer = NULL;
    pfx_job *job = NULL;
    assert_ok(pfx_plan_scan(
        gpu, &(pfx_scan_desc){.wgsl = monoid, .capacity = COUNT, .any_offset = true}, &plan));
    assert_ok(pfx_create_buffer(gpu, WORDS * sizeof *words, &buffer));
    assert_ok(pfx_upload(gpu, pfx_buffer_range(buffer), words));
    pfx_buffers buffers = {.in = words_at(buffer, IN, COUNT),
                           .out = words_at(buffer, OUT, COUNT),
                           .params = words_at(buffer, ROWS, ROW_WORDS),
                           .extra = {words_at(buffer, TABLE, TABLE_WORDS),
                                     words_at(buffer, MARKS, MARK_WORDS),
                                     words_at(buffer, IN, COUNT)}};
    assert_ok(pfx_bind(plan, &buffers, &job));
    assert_ok(pfx_run(job, COUNT));
    assert_ok(pfx_download(gpu, words, pfx_buffer_range(buffer)));
    pfx_destroy_job(job);
    pfx_destroy_buffer(buffer);
    pfx_destroy_plan(plan);
}

static void a_monoid_stays_in_its_variables(void **state) {
    uint32_t words[WORDS], expected[WORDS];
    for (size_t i = 0; i < WORDS; i++)
        words[i] = GUARD;
    memcpy(words + IN, indices, sizeof indices);
    for (uint32_t i = 0; i < ROW_WORDS; i++)
        words[ROWS + i] = i;
    for (uint32_t i = 1; i < TABLE_WORDS; i++)
        words[TABLE + i] = i - 1;
    memset(words + MARKS, 0, MARK_WORDS * sizeof *words);

    memcpy(expected, words, sizeof words);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        sum += lifted(indices[i]);
        expected[OUT + i] = sum;
        expected[MARKS + clamped(indices[i], MARK_WORDS)] |= 1U << i;
    }
    scan_words(*state, words);
    for (size_t i = 0; i < WORDS; i++)
        if (words[i] != expected[i])
            fail_msg("word %zu is %u, not %u", i, words[i], expected[i]);
}

static void a_predicate_stays_in_its_buffer(void **state) {
    const char *wgsl = "var<storage> wanted: array<u32>;\n"
                       "fn keep(x: f32, index: u32) -> bool { return wanted[i32(x)] != 0; }\n";
    const float in[] = {0, 1, 2, 3, -1, 1e30F};
    const uint32_t wanted[] = {0, 0, 1};
    float out[PFX_COUNT(in)];
    uint32_t kept = 0;
    pfx_arrays arrays = {
        .in = in, .out = out, .count_out = &kept, .extra = {{wanted, sizeof wanted}}};
    assert_ok(pfx_select_arrays(*state, &(pfx_select_desc){.wgsl = wgsl}, &arrays, PFX_COUNT(in)));
    assert_int_equal(kept, PFX_COUNT(in) - 2);
    assert_memory_equal(out, in + 2, kept * sizeof *out);
}

static void a_classifier_stays_in_its_buffer(void **state) {
    const char *wgsl = "var<storage> kinds: array<u32>;\n"
                       "fn classify(event: u32, index: u32) -> u32 { return kinds[event]; }\n";
    const uint32_t kinds[] = {PFX_LEAF, PFX_CLOSE, PFX_OPEN};
    const uint32_t events[] = {3, UINT32_MAX, 0, 1, 1};
    const uint32_t expected[] = {PFX_NO_EVENT, 0, 1, 1, 0};
    uint32_t parents[PFX_COUNT(events)];
    pfx_arrays arrays = {.events = events, .out = parents, .extra = {{kinds, sizeof kinds}}};
    assert_ok(
        pfx_match_arrays(*state, &(pfx_match_desc){.wgsl = wgsl}, &arrays, PFX_COUNT(events)));
    assert_memory_equal(parents, expected, sizeof expected);
}

static void collectives_clamp_only_the_monoid(void **state) {
    pfx_collectives_desc desc = {
        .wgsl = "alias T = vec2u;\n"
                "fn identity() -> T { return T(); }\n"
                "fn combine(left: T, right: T) -> T { return T(left[right.x]); }\n",
        .language = PFX_GLSL,
        .workgroup_size = 64};
    char *glsl = NULL;
    assert_ok(pfx_collectives(*state, &desc, &glsl));
    const char *clamp = strstr(glsl, "[min(uint(");
    assert_non_null(clamp);
    assert_ptr_equal(clamp, strstr(glsl, "[min(uint(right.x), 1u)]"));
    assert_null(strstr(clamp + 1, "[min(uint("));
    pfx_free(glsl);
}

static int open_gpu(void **state) {
    *state = open_watched((pfx_options){0});
    return 0;
}

static int close_gpu(void **state) {
    close_watched(*state);
    return 0;
}

#define ON_GPU(test) cmocka_unit_test_setup_teardown(test, open_gpu, close_gpu)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_GPU(a_monoid_stays_in_its_variables),
        ON_GPU(a_predicate_stays_in_its_buffer),
        ON_GPU(a_classifier_stays_in_its_buffer),
        ON_GPU(collectives_clamp_only_the_monoid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
