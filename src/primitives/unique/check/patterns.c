#include "check/cases/pattern.h"

const pfx_pattern pfx_unique_patterns[] = {
    {"unique", &pfx_unique_declaration, &(pfx_unique_desc){.type = PFX_U32}, .looks_back = true,
     .arrays = {PFX_WORDS(IN, "n", "h(i / p)"), PFX_WORDS(OUT, "periods()", "h(i)"),
                PFX_WORDS(LENGTHS, "periods()", "boundary(i + 1u) - boundary(i)"), PFX_PERIODS}},
    {0},
};
