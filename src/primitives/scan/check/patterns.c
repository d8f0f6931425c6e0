#include "check/cases/pattern.h"

/* Paths that join end to start, or else break. Two words must travel together, and in order. */
static const char paths[] = "alias T = vec2u;\n"
                            "fn identity() -> T { return T(); }\n"
                            "fn combine(a: T, b: T) -> T {\n"
                            "    if all(a == T()) { return b; }\n"
                            "    if all(b == T()) { return a; }\n"
                            "    return select(T(1u), T(a.x, b.y), a.y == b.x);\n"
                            "}\n";

const pfx_pattern pfx_scan_patterns[] = {
    {"scan", &pfx_scan_declaration, &(pfx_scan_desc){.exclusive = true}, .looks_back = true,
     .arrays = {PFX_RISES, PFX_WORDS(OUT, "n", "h(i) - h(0u)"),
                PFX_WORDS(TOTAL, "1u", "h(n) - h(0u)")}},
    {"scan-paths", &pfx_scan_declaration, &(pfx_scan_desc){.wgsl = paths}, .looks_back = true,
     .arrays = {PFX_WORDS(IN, "2u * n", "h(i / 2u + i % 2u)"),
                PFX_WORDS(OUT, "2u * n", "h((i / 2u + 1u) * (i % 2u))")}},
    {"scan-axis", &pfx_scan_declaration, &(pfx_scan_desc){.length = 100000, .inner = 3},
     .looks_back = true,
     .arrays = {PFX_WORDS(IN, "n", "h(i + 3u) - h(i)"),
                PFX_WORDS(OUT, "n", "h(i + 3u) - h(i - i % 300000u + i % 3u)")}},
    {0},
};
