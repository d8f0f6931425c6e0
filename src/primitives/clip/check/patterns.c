#include "blocks/tree/check/nests.h"

const pfx_pattern pfx_clip_patterns[] = {
    {"clip", &pfx_clip_declaration, &(pfx_clip_desc){.type = PFX_I32}, .helpers = pfx_nests,
     .arrays = {PFX_EVENTS, PFX_WORDS(IN, "4u * n", "corner(depth(i / 4u), depth(i / 4u), i)"),
                PFX_WORDS(
                    OUT, "4u * n",
                    "select(corner(depth(i / 4u), 1u, i), unbounded(i), depth(i / 4u) == 0u)")}},
    {0},
};
