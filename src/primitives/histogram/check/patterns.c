#include "check/cases/pattern.h"

/* Element i falls in bin i % p, so the weights of a bin are the steps from one h to a later one. */
const pfx_pattern pfx_histogram_patterns[] = {
    {"histogram", &pfx_histogram_declaration, &(pfx_histogram_desc){.bins = 1100, .weights = true},
     .arrays = {PFX_WORDS(IN, "n", "i % p"), PFX_WORDS(VALUES_IN, "n", "h(i + p) - h(i)"),
                PFX_WORDS(OUT, "1100u",
                          "select(0u, h(i + (n + p - 1u - i) / p * p) - h(i), i < min(n, p))")}},
    {"histogram-range", &pfx_histogram_declaration,
     &(pfx_histogram_desc){.type = PFX_F32, .bins = 1100, .high = 1100},
     .arrays = {PFX_WORDS(IN, "n", "bitcast<u32>(f32(i % p) + f32(i % p == 1100u))"),
                PFX_WORDS(OUT, "1100u", "select(0u, (n + p - 1u - i) / p, i < min(n, p))")}},
    {0},
};
