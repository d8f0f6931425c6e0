#include "check/cases/pattern.h"

const pfx_pattern pfx_map_patterns[] = {
    {"map", &pfx_map_declaration,
     &(pfx_map_desc){.wgsl = "fn lift(x: u32, index: u32) -> u32 { return x + index; }"},
     .arrays = {PFX_WORDS(IN, "n", "h(i)"), PFX_WORDS(OUT, "n", "h(i) + i")}},
    {0},
};
