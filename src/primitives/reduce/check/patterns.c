#include "check/cases/pattern.h"

const pfx_pattern pfx_reduce_patterns[] = {
    {"reduce", &pfx_reduce_declaration, &(pfx_reduce_desc){.type = PFX_U32}, .looks_back = true,
     .arrays = {PFX_RISES, PFX_WORDS(OUT, "1u", "h(n) - h(0u)")}},
    {0},
};
