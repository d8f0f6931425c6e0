#include "check/cases/pattern.h"

const pfx_pattern pfx_reduce_patterns[] = {
    {"reduce", &pfx_reduce_declaration, &(pfx_reduce_desc){.type = PFX_U32}, .looks_back = true,
     .arrays = {PFX_RISES, PFX_WORDS(OUT, "1u", "h(n) - h(0u)")}},
    {"reduce-axis", &pfx_reduce_declaration, &(pfx_reduce_desc){.length = 100001},
     .arrays = {PFX_RISES, PFX_WORDS(OUT, "(n + 100000u) / 100001u",
                                     "h(min((i + 1u) * 100001u, n)) - h(i * 100001u)")}},
    {0},
};
