#include "check/cases/pattern.h"

/* Element i falls in bin i % p, so the weights of a bin are the steps from one h to a later one. */
#define PATTERN(name, count)                                                                       \
    {                                                                                              \
        name, &pfx_histogram_declaration, &(pfx_histogram_desc){.bins = (count), .weights = true}, \
            .arrays = {                                                                            \
                PFX_WORDS(IN, "n", "i % p"),                                                       \
                PFX_WORDS(VALUES_IN, "n", "h(i + p) - h(i)"),                                      \
                PFX_WORDS(OUT, #count "u",                                                         \
                          "select(0u, h(i + (n + p - 1u - i) / p * p) - h(i), i < min(n, p))"),    \
            }                                                                                      \
    }

const pfx_pattern pfx_histogram_patterns[] = {
    PATTERN("histogram", 1000),
    PATTERN("histogram-many-bins", 200000),
    {0},
};
