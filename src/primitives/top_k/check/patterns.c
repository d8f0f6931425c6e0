#include "check/cases/pattern.h"

/* Key i is i % p. The largest class has `n / p` members unless n < p, and is followed by others
 * that may have one more. */
static const char classes[] =
    "const K = 40u;\n"
    "fn origin(rank: u32) -> u32 {\n"
    "    let size = n / p;\n"
    "    let in_smaller = (p - n % p) * size;\n"
    "    if rank < in_smaller { return rank % size * p + p - 1u - rank / size; }\n"
    "    let rest = rank - in_smaller;\n"
    "    return rest % (size + 1u) * p + n % p - 1u - rest / (size + 1u);\n"
    "}\n";

const pfx_pattern pfx_top_k_patterns[] = {
    {"top_k", &pfx_top_k_declaration, &(pfx_top_k_desc){.k = 40}, .helpers = classes,
     .arrays = {PFX_WORDS(IN, "n", "i % p"), PFX_WORDS(OUT, "min(n, K)", "origin(i) % p"),
                PFX_WORDS(VALUES_OUT, "min(n, K)", "origin(i)"),
                PFX_WORDS(COUNT_OUT, "1u", "min(n, K)")}},
    {0},
};
