#include "blocks/tree/check/nests.h"

const pfx_pattern pfx_scan_down_patterns[] = {
    {"scan-down", &pfx_scan_down_declaration, &(pfx_scan_down_desc){.type = PFX_U32},
     .helpers = pfx_nests,
     .arrays = {PFX_EVENTS, PFX_RISES, PFX_WORDS(OUT, "n", "h(root(i) + depth(i)) - h(root(i))")}},
    {0},
};
