#include "check/cases/pattern.h"

/* Keys fall, in runs of p equal ones. The median's rank from the far end finds its run. */
static const char runs[] = "fn median() -> u32 {\n"
                           "    let rank = (n - 1u) / 2u;\n"
                           "    let run = (n - 1u - rank) / p;\n"
                           "    return run * p + rank - (n - boundary(run + 1u));\n"
                           "}\n";

const pfx_pattern pfx_kth_patterns[] = {
    {"kth", &pfx_kth_declaration, &(pfx_kth_desc){.k = 1, .parts = 2}, .helpers = runs,
     .arrays = {PFX_WORDS(IN, "n", "~(i / p)"),
                PFX_WORDS(OUT, "1u", "select(~(median() / p), ~0u, n == 0u)"),
                PFX_WORDS(VALUES_OUT, "1u", "select(median(), ~0u, n == 0u)")}},
    {0},
};
