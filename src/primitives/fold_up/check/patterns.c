#include "blocks/tree/check/nests.h"

const pfx_pattern pfx_fold_up_patterns[] = {
    {"fold-up", &pfx_fold_up_declaration, &(pfx_fold_up_desc){.type = PFX_U32},
     .helpers = pfx_nests,
     .arrays = {PFX_EVENTS, PFX_RISES,
                PFX_WORDS(OUT, "n", "select(0u, h(min(root(i) + p, n)) - h(i), opens(i))")}},
    {0},
};
