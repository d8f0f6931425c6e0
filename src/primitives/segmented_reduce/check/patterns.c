#include "check/cases/pattern.h"

#define PERIOD_SUM "h(boundary(i + 1u)) - h(boundary(i))"

const pfx_pattern pfx_segmented_reduce_patterns[] = {
    {"reduce-by-keys", &pfx_segmented_reduce_declaration, &(pfx_segmented_desc){.by = PFX_BY_KEYS},
     .looks_back = true,
     .arrays = {PFX_RISES, PFX_WORDS(KEYS_IN, "n", "h(i / p)"),
                PFX_WORDS(OUT, "periods()", PERIOD_SUM), PFX_PERIODS}},
    /* There are as many segments as the plan allows, and most are empty. */
    {"reduce-by-offsets", &pfx_segmented_reduce_declaration,
     &(pfx_segmented_desc){.by = PFX_BY_OFFSETS}, .looks_back = true,
     .arrays = {PFX_RISES, PFX_WORDS(OFFSETS, "~0u", "boundary(i)"),
                PFX_WORDS(OUT, "~0u", PERIOD_SUM)}},
    {"reduce-by-rows", &pfx_segmented_reduce_declaration,
     &(pfx_segmented_desc){.by = PFX_BY_ROWS, .row_length = 777}, .looks_back = true,
     .arrays = {PFX_RISES,
                PFX_WORDS(OUT, "(n + 776u) / 777u", "h(min(777u * i + 777u, n)) - h(777u * i)")}},
    {0},
};
