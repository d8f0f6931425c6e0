#include "check/cases/pattern.h"

const pfx_pattern pfx_gather_patterns[] = {
    {"gather", &pfx_gather_declaration, &(pfx_gather_desc){.type = PFX_U32},
     .arrays = {PFX_WORDS(IN, "n", "h(i)"), PFX_WORDS(INDICES, "n", "h(i / p) % n"),
                PFX_WORDS(OUT, "n", "h(h(i / p) % n)")}},
    {0},
};
