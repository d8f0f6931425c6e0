#include "check/cases/pattern.h"

const pfx_pattern pfx_select_patterns[] = {
    {"select", &pfx_select_declaration, &(pfx_select_desc){.type = PFX_U32}, .looks_back = true,
     .arrays = {PFX_RISES, PFX_MARKS, PFX_WORDS(OUT, "periods()", "rise(i * p)"), PFX_PERIODS}},
    {0},
};
