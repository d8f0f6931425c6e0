#include "check/cases/pattern.h"

/* Each period is a group, and their keys fall. */
const pfx_pattern pfx_group_reduce_patterns[] = {
    {"group-reduce", &pfx_group_reduce_declaration, &(pfx_group_reduce_desc){.type = PFX_U32},
     .arrays = {PFX_RISES, PFX_WORDS(KEYS_IN, "n", "~(i / p)"),
                PFX_WORDS(OUT, "periods()",
                          "h(boundary(periods() - i)) - h(boundary(periods() - i - 1u))"),
                PFX_PERIODS}},
    {"group-reduce-dense", &pfx_group_reduce_declaration, &(pfx_group_reduce_desc){.groups = 3000},
     .arrays = {PFX_RISES, PFX_WORDS(KEYS_IN, "n", "2999u - i / p"),
                PFX_WORDS(OUT, "3000u", "h(boundary(3000u - i)) - h(boundary(2999u - i))")}},
    {0},
};
