#include "check/cases/pattern.h"

/* The first input counts up from 0, and the second has the first 1,000 multiples of `q()`. */
static const char multiples[] =
    "fn q() -> u32 { return min(p, 1000000u); }\n"
    "fn seconds_before(k: u32) -> u32 {\n"
    "    return min(max((max(k, 1u) - 1u + q()) / (q() + 1u), k - min(k, n)), 1000u);\n"
    "}\n"
    "fn either(k: u32, scale: u32, start: u32) -> u32 {\n"
    "    let j = seconds_before(k);\n"
    "    return select(k - j, start + j * scale, seconds_before(k + 1u) > j);\n"
    "}\n";

const pfx_pattern pfx_merge_patterns[] = {
    {"merge", &pfx_merge_declaration, &(pfx_merge_desc){.indices = true, .second_capacity = 1000},
     .helpers = multiples,
     .arrays = {PFX_WORDS(IN, "n", "i"), PFX_WORDS(SECOND_IN, "~0u", "i * q()"),
                PFX_WORDS(OUT, "n + 1000u", "either(i, q(), 0u)"),
                PFX_WORDS(VALUES_OUT, "n + 1000u", "either(i, 1u, n)")}},
    {0},
};
