#include "check/cases/pattern.h"

#define OUTPUTS "min(3u * periods(), 300u)"

/* The first owner of each period has three outputs, and the others have none. */
const pfx_pattern pfx_expand_patterns[] = {
    {"expand", &pfx_expand_declaration, &(pfx_expand_desc){.out_capacity = 300}, .looks_back = true,
     .arrays = {PFX_WORDS(IN, "n", "3u * u32(i % p == 0u)"), PFX_WORDS(OUT, OUTPUTS, "i / 3u * p"),
                PFX_WORDS(COUNT_OUT, "1u", OUTPUTS),
                PFX_WORDS(TOTAL, "2u", "(1u - i) * 3u * periods()")}},
    {0},
};
