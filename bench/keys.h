/* Keys to sort, the same for Prefixa and its peers. All but the normal ones compare as unsigned
 * integers. */
#ifndef PFX_BENCH_KEYS_H
#define PFX_BENCH_KEYS_H

#include "check/references/random.h"

#include <math.h>
#include <string.h>

typedef enum pfx_keys {
    PFX_KEYS_UNIFORM,
    PFX_KEYS_LOW_16,   /* The top 16 bits are equal. */
    PFX_KEYS_DEPTHS,   /* f32 from 1 to 100. */
    PFX_KEYS_FEW,      /* 16 distinct keys. */
    PFX_KEYS_CLUSTERS, /* 4,096 distinct top halves. */
    PFX_KEYS_SORTED,
    PFX_KEYS_EQUAL,
    PFX_KEYS_POSITIVE,    /* Random but for the top two bits, so finite in any type. */
    PFX_KEYS_NORMAL,      /* f32 with a normal distribution. */
    PFX_KEYS_NANOSECONDS, /* u64 times within one day. */
    PFX_KEYS_REVERSED,
    PFX_KEYS_ZIPF,     /* Ranks below 2^32, each as likely as its reciprocal. */
    PFX_KEYS_DIAGONAL, /* The top two bytes are equal, so that each alone looks random. */
} pfx_keys;

PFX_ANYWHERE static inline uint32_t pfx_key_of_float(float number) {
    uint32_t word;
    memcpy(&word, &number, sizeof word);
    return word;
}

/* `bits` is the width of a key. */
PFX_ANYWHERE static inline uint64_t pfx_key(pfx_keys kind, unsigned bits, uint64_t index,
                                            uint64_t count) {
    uint64_t random = pfx_random(5, index);
    if (kind == PFX_KEYS_DEPTHS)
        return pfx_key_of_float(1 + (float)(random % (99U << 16)) / 65536);
    if (kind == PFX_KEYS_NORMAL)
        return pfx_key_of_float(sqrtf(-2 * logf((float)((random >> 32) + 1) * 0x1p-32F)) *
                                cosf((float)(uint32_t)random * (6.2831853F * 0x1p-32F)));
    if (kind == PFX_KEYS_NANOSECONDS)
        return UINT64_C(1700000000000000000) + random % UINT64_C(86400000000000);
    if (kind == PFX_KEYS_ZIPF)
        return (uint64_t)exp2((double)(random >> 24) * 0x1p-35);
    if (kind == PFX_KEYS_DIAGONAL)
        random = random >> 56 << 56 | random >> 8;
    if (kind == PFX_KEYS_LOW_16)
        return 0x5a3c0000U | (random & 0xffffU);
    if (kind == PFX_KEYS_FEW || kind == PFX_KEYS_EQUAL)
        random = pfx_random(6, kind == PFX_KEYS_FEW ? random % 16 : 0);
    if (kind == PFX_KEYS_CLUSTERS)
        random = pfx_random(6, random % 4096) << 32 | random >> 32;
    if (kind == PFX_KEYS_SORTED || kind == PFX_KEYS_REVERSED)
        random = UINT64_MAX / count * index + random / count;
    if (kind == PFX_KEYS_REVERSED)
        random = ~random;
    return random >> (64 - bits) >> (kind == PFX_KEYS_POSITIVE ? 2 : 0);
}

#endif
