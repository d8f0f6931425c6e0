#include "blocks/tree/check/nests.h"

const pfx_pattern pfx_match_patterns[] = {
    {"match", &pfx_match_declaration, &(pfx_match_desc){.byte_events = false}, .helpers = pfx_nests,
     .arrays = {PFX_EVENTS,
                PFX_WORDS(OUT, "n",
                          "select(root(i) + depth(i), select(i - 1u, ~0u, i == root(i)), "
                          "opens(i))")}},
    {0},
};
