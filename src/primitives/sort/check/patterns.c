#include "check/cases/pattern.h"

/* Element i has the key of its class, i % p. The first n % p classes have one member more. */
static const char classes[] =
    "fn key(i: u32) -> u32 { return i % p * (0xffffffffu / p); }\n"
    "fn origin(j: u32) -> u32 {\n"
    "    let size = n / p;\n"
    "    let in_larger = n % p * (size + 1u);\n"
    "    if j < in_larger { return j % (size + 1u) * p + j / (size + 1u); }\n"
    "    return (j - in_larger) % size * p + n % p + (j - in_larger) / size;\n"
    "}\n";

const pfx_pattern pfx_sort_patterns[] = {
    {"sort", &pfx_sort_declaration, &(pfx_sort_desc){.values = PFX_INDICES}, .looks_back = true,
     .helpers = classes,
     .arrays = {PFX_WORDS(IN, "n", "key(i)"), PFX_WORDS(OUT, "n", "key(origin(i))"),
                PFX_WORDS(VALUES_OUT, "n", "origin(i)")}},
    {0},
};
