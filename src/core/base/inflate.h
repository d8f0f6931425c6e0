/* Unpacks the format DEFLATE of RFC 1951, in which a build may keep its WGSL and its kernels. */
#ifndef PFX_BASE_INFLATE_H
#define PFX_BASE_INFLATE_H

#include "core/base/arena.h"

/* Gives `bytes` and a zero. NULL if memory runs out, or if `packed` does not hold just so many. */
const void *pfx_inflate(pfx_arena *arena, pfx_bytes packed, size_t bytes);

/* A length or a distance is a symbol, which stands for a span of numbers, and then an offset into
 * that. Symbols count from 0. */
typedef struct pfx_deflate_span {
    uint32_t first, offset_bits;
} pfx_deflate_span;

enum { PFX_DEFLATE_END = 256, PFX_DEFLATE_LONGEST = 258, PFX_DEFLATE_SYMBOLS = 288 };

pfx_deflate_span pfx_deflate_length(uint32_t symbol);
pfx_deflate_span pfx_deflate_distance(uint32_t symbol);

/* Of a byte, the end or a length, in the code that needs no table. Each distance has 5. */
uint32_t pfx_deflate_fixed_bits(uint32_t symbol);

#endif
