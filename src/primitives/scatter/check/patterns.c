#include "check/cases/pattern.h"

const pfx_pattern pfx_scatter_patterns[] = {
    {"scatter", &pfx_scatter_declaration, &(pfx_scatter_desc){.type = PFX_U32},
     .arrays = {PFX_WORDS(IN, "n", "h(i)"), PFX_WORDS(INDICES, "n", "i % p"),
                PFX_WORDS(OUT, "min(n, p)", "h(i + (n - 1u - i) / p * p)")}},
    {"scatter-unique", &pfx_scatter_declaration, &(pfx_scatter_desc){.unique_indices = true},
     .arrays = {PFX_WORDS(IN, "n", "h(i)"), PFX_WORDS(INDICES, "n", "n - 1u - i"),
                PFX_WORDS(OUT, "n", "h(n - 1u - i)")}},
    {0},
};
