/* The patterns. A sum of rise(i) from a up to b is h(b) - h(a), and marks come every p elements. */
#include "check/cases/pattern.h"

/* Paths that join end to start, or else break. Two words must travel together, and in order. */
static const char paths[] = "alias T = vec2u;\n"
                            "fn identity() -> T { return T(); }\n"
                            "fn combine(a: T, b: T) -> T {\n"
                            "    if all(a == T()) { return b; }\n"
                            "    if all(b == T()) { return a; }\n"
                            "    return select(T(1u), T(a.x, b.y), a.y == b.x);\n"
                            "}\n";

/* Element i has the key of its class, i % p. The first n % p classes have one member more. */
static const char classes[] =
    "fn key(i: u32) -> u32 { return i % p * (0xffffffffu / p); }\n"
    "fn origin(j: u32) -> u32 {\n"
    "    let size = n / p;\n"
    "    let in_larger = n % p * (size + 1u);\n"
    "    if j < in_larger { return j % (size + 1u) * p + j / (size + 1u); }\n"
    "    return (j - in_larger) % size * p + n % p + (j - in_larger) / size;\n"
    "}\n";

/* Again and again, p opens and then p closes. `depth` is that after the event. */
static const char nests[] =
    "fn root(i: u32) -> u32 { return i - i % (2u * p); }\n"
    "fn opens(i: u32) -> bool { return i - root(i) < p; }\n"
    "fn depth(i: u32) -> u32 { return min(i - root(i) + 1u, root(i) + 2u * p - 1u - i); }\n"
    "fn corner(x: u32, y: u32, k: u32) -> u32 {\n"
    "    return vec4u(x, 0u - y, 0x40000000u - x, 0x40000000u + y)[k % 4u];\n"
    "}\n"
    "fn unbounded(k: u32) -> u32 { return 0x80000000u - k % 4u / 2u; }\n";

#define OF(name, ...)                                                                              \
    &pfx_##name##_declaration, &(pfx_##name##_desc) {                                              \
        __VA_ARGS__                                                                                \
    }
#define SEGMENTED(name, ...)                                                                       \
    &pfx_segmented_##name##_declaration, &(pfx_segmented_desc) {                                   \
        __VA_ARGS__                                                                                \
    }
#define ARRAY(role, words, word)                                                                   \
    { PFX_ROLE_##role, words, word }
#define RISES ARRAY(IN, "n", "rise(i)")
#define MARKS ARRAY(FLAGS, "n", "u32(i % p == 0u)")
#define EVENTS ARRAY(EVENTS, "n", "select(2u, 1u, opens(i))")
#define COUNT_OUT ARRAY(COUNT_OUT, "1u", "periods()")
#define PERIOD_SUM "h(boundary(i + 1u)) - h(boundary(i))"

const pfx_pattern pfx_patterns[] = {
    {"scan", OF(scan, .exclusive = true), .looks_back = true,
     .arrays = {RISES, ARRAY(OUT, "n", "h(i) - h(0u)"), ARRAY(TOTAL, "1u", "h(n) - h(0u)")}},
    {"scan-paths", OF(scan, .wgsl = paths), .looks_back = true,
     .arrays = {ARRAY(IN, "2u * n", "h(i / 2u + i % 2u)"),
                ARRAY(OUT, "2u * n", "h((i / 2u + 1u) * (i % 2u))")}},
    {"reduce", OF(reduce, .type = PFX_U32), .looks_back = true,
     .arrays = {RISES, ARRAY(OUT, "1u", "h(n) - h(0u)")}},
    {"sort", OF(sort, .values = PFX_INDICES), .looks_back = true, .helpers = classes,
     .arrays = {ARRAY(IN, "n", "key(i)"), ARRAY(OUT, "n", "key(origin(i))"),
                ARRAY(VALUES_OUT, "n", "origin(i)")}},
    {"select", OF(select, .type = PFX_U32), .looks_back = true,
     .arrays = {RISES, MARKS, ARRAY(OUT, "periods()", "rise(i * p)"), COUNT_OUT}},
    {"unique", OF(unique, .type = PFX_U32), .looks_back = true,
     .arrays = {ARRAY(IN, "n", "h(i / p)"), ARRAY(OUT, "periods()", "h(i)"),
                ARRAY(LENGTHS, "periods()", "boundary(i + 1u) - boundary(i)"), COUNT_OUT}},
    {"scan-by-flags", SEGMENTED(scan, .by = PFX_BY_FLAGS), .looks_back = true,
     .arrays = {RISES, MARKS, ARRAY(OUT, "n", "h(i + 1u) - h(i - i % p)")}},
    {"reduce-by-keys", SEGMENTED(reduce, .by = PFX_BY_KEYS), .looks_back = true,
     .arrays = {RISES, ARRAY(KEYS_IN, "n", "h(i / p)"), ARRAY(OUT, "periods()", PERIOD_SUM),
                COUNT_OUT}},
    /* There are as many segments as the plan allows, and most are empty. */
    {"reduce-by-offsets", SEGMENTED(reduce, .by = PFX_BY_OFFSETS), .looks_back = true,
     .arrays = {RISES, ARRAY(OFFSETS, "~0u", "boundary(i)"), ARRAY(OUT, "~0u", PERIOD_SUM)}},
    {"scan-by-offsets", SEGMENTED(scan, .by = PFX_BY_OFFSETS), .looks_back = true,
     .arrays = {RISES, ARRAY(OFFSETS, "~0u", "boundary(i)"),
                ARRAY(OUT, "n", "h(i + 1u) - h(i - i % p)")}},
    {"reduce-by-rows", SEGMENTED(reduce, .by = PFX_BY_ROWS, .row_length = 777), .looks_back = true,
     .arrays = {RISES,
                ARRAY(OUT, "(n + 776u) / 777u", "h(min(777u * i + 777u, n)) - h(777u * i)")}},
    {"match", OF(match, .byte_events = false), .helpers = nests,
     .arrays = {EVENTS, ARRAY(OUT, "n",
                              "select(root(i) + depth(i), select(i - 1u, ~0u, i == root(i)), "
                              "opens(i))")}},
    {"scan-down", OF(scan_down, .type = PFX_U32), .helpers = nests,
     .arrays = {EVENTS, RISES, ARRAY(OUT, "n", "h(root(i) + depth(i)) - h(root(i))")}},
    {"clip", OF(clip, .type = PFX_I32), .helpers = nests,
     .arrays = {EVENTS, ARRAY(IN, "4u * n", "corner(depth(i / 4u), depth(i / 4u), i)"),
                ARRAY(OUT, "4u * n",
                      "select(corner(depth(i / 4u), 1u, i), unbounded(i), depth(i / 4u) == 0u)")}},
    {"fold-up", OF(fold_up, .type = PFX_U32), .helpers = nests,
     .arrays = {EVENTS, RISES,
                ARRAY(OUT, "n", "select(0u, h(min(root(i) + p, n)) - h(i), opens(i))")}},
    {0},
};
