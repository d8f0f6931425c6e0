/* Keys to sort, the same for Prefixa and its peers. All of them compare as unsigned integers. */
#ifndef PFX_BENCH_KEYS_H
#define PFX_BENCH_KEYS_H

#include "check/references/random.h"

#include <string.h>

typedef enum pfx_keys {
    PFX_KEYS_UNIFORM,
    PFX_KEYS_LOW_16,   /* The top 16 bits are equal. */
    PFX_KEYS_DEPTHS,   /* f32 from 1 to 100. */
    PFX_KEYS_FEW,      /* 16 distinct keys. */
    PFX_KEYS_CLUSTERS, /* 4,096 distinct top halves. */
    PFX_KEYS_SORTED,
    PFX_KEYS_EQUAL,
    PFX_KEYS_POSITIVE, /* Random but for the top two bits, so finite in any type. */
} pfx_keys;

/* `bits` is the width of a key. */
PFX_ANYWHERE static inline uint64_t pfx_key(pfx_keys kind, unsigned bits, uint64_t index,
                                            uint64_t count) {
    uint64_t random = pfx_random(5, index);
    if (kind == PFX_KEYS_DEPTHS) {
        float depth = 1 + (float)(random % (99U << 16)) / 65536;
        uint32_t word;
        memcpy(&word, &depth, sizeof word);
        return word;
    }
    if (kind == PFX_KEYS_LOW_16)
        return 0x5a3c0000U | (random & 0xffffU);
    if (kind == PFX_KEYS_FEW || kind == PFX_KEYS_EQUAL)
        random = pfx_random(6, kind == PFX_KEYS_FEW ? random % 16 : 0);
    if (kind == PFX_KEYS_CLUSTERS)
        random = pfx_random(6, random % 4096) << 32 | random >> 32;
    if (kind == PFX_KEYS_SORTED)
        random = UINT64_MAX / count * index + random / count;
    return random >> (64 - bits) >> (kind == PFX_KEYS_POSITIVE ? 2 : 0);
}

#endif
