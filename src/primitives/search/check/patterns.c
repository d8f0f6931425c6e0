#include "check/cases/pattern.h"

/* There are as many keys as the plan allows. Key i is 3 * i, and values stay below the count. */
const pfx_pattern pfx_search_patterns[] = {
    {"search", &pfx_search_declaration, &(pfx_search_desc){.upper = true},
     .arrays = {PFX_WORDS(IN, "n", "h(i) % n"), PFX_WORDS(SECOND_IN, "~0u", "3u * i"),
                PFX_WORDS(OUT, "n", "h(i) % n / 3u + 1u")}},
    {"search-sorted", &pfx_search_declaration, &(pfx_search_desc){.is_sorted = true},
     .arrays = {PFX_WORDS(IN, "n", "i / p * p"), PFX_WORDS(SECOND_IN, "~0u", "3u * i"),
                PFX_WORDS(OUT, "n", "(i / p * p + 2u) / 3u")}},
    {0},
};
