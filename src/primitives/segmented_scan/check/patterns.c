#include "check/cases/pattern.h"

const pfx_pattern pfx_segmented_scan_patterns[] = {
    {"scan-by-flags", &pfx_segmented_scan_declaration, &(pfx_segmented_desc){.by = PFX_BY_FLAGS},
     .looks_back = true,
     .arrays = {PFX_RISES, PFX_MARKS, PFX_WORDS(OUT, "n", "h(i + 1u) - h(i - i % p)")}},
    {"scan-by-offsets", &pfx_segmented_scan_declaration,
     &(pfx_segmented_desc){.by = PFX_BY_OFFSETS}, .looks_back = true,
     .arrays = {PFX_RISES, PFX_WORDS(OFFSETS, "~0u", "boundary(i)"),
                PFX_WORDS(OUT, "n", "h(i + 1u) - h(i - i % p)")}},
    {0},
};
