#include "check/cases/pattern.h"

/* The keys count up to 1,000 again and again. The first n % 1000 groups have one member more. */
static const char rounds[] =
    "fn start(group: u32) -> u32 { return group * (n / 1000u) + min(group, n % 1000u); }\n"
    "fn origin(j: u32) -> u32 {\n"
    "    let size = n / 1000u;\n"
    "    var group = j / (size + 1u);\n"
    "    if group >= n % 1000u { group = (j - n % 1000u) / size; }\n"
    "    return (j - start(group)) * 1000u + group;\n"
    "}\n";

const pfx_pattern pfx_group_patterns[] = {
    {"group", &pfx_group_declaration, &(pfx_group_desc){.groups = 1000}, .helpers = rounds,
     .arrays = {PFX_WORDS(IN, "n", "i % 1000u"), PFX_WORDS(OUT, "n", "origin(i)"),
                PFX_WORDS(OFFSETS_OUT, "1001u", "start(i)")}},
    {0},
};
