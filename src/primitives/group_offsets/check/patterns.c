#include "check/cases/pattern.h"

const pfx_pattern pfx_group_offsets_patterns[] = {
    {"group-offsets", &pfx_group_offsets_declaration, &(pfx_group_offsets_desc){.groups = 1000},
     .arrays = {PFX_WORDS(IN, "n", "i / p"), PFX_WORDS(OFFSETS_OUT, "1001u", "boundary(i)")}},
    {0},
};
