/* The shapes of segments that the benchmarks and their peers use. */
#ifndef PFX_BENCH_SHAPES_H
#define PFX_BENCH_SHAPES_H

#include "check/references/random.h"

typedef enum pfx_segment_shape {
    PFX_LENGTH_1,
    PFX_MEAN_2,
    PFX_MEAN_8,
    PFX_MEAN_1000,
    PFX_HEAVY_TAIL,   /* One in n is at least n long. */
    PFX_MOSTLY_EMPTY, /* 15 in 16, and about as many segments as elements. */
    PFX_ONE_GIANT,
} pfx_segment_shape;

static inline uint64_t pfx_segment_length(pfx_segment_shape shape, uint64_t segment) {
    uint64_t luck = pfx_random(2, segment);
    switch (shape) {
    case PFX_LENGTH_1:
        return 1;
    case PFX_MEAN_2:
        return 1 + luck % 3;
    case PFX_MEAN_8:
        return 1 + luck % 15;
    case PFX_MEAN_1000:
        return 1 + luck % 1999;
    case PFX_HEAVY_TAIL:
        return (UINT64_C(1) << 32) / ((luck >> 32) + 1);
    case PFX_MOSTLY_EMPTY:
        return luck % 16 ? 0 : 2 + luck / 16 % 31;
    default:
        return UINT32_MAX;
    }
}

/* Enough for any shape. */
static inline uint64_t pfx_most_offsets(uint64_t count) {
    return count + 4096;
}

/* Gives the number of segments. */
static inline uint64_t pfx_make_offsets(pfx_segment_shape shape, uint64_t count,
                                        uint32_t *offsets) {
    uint64_t segments = 0;
    for (uint64_t offset = 0; offset < count && segments + 1 < pfx_most_offsets(count);
         segments++) {
        offsets[segments] = (uint32_t)offset;
        offset += pfx_segment_length(shape, segments);
    }
    offsets[segments] = (uint32_t)count;
    return segments;
}

PFX_ANYWHERE static inline uint32_t pfx_segment_key(uint64_t segment) {
    return (uint32_t)segment * 0x9e3779b1U;
}

PFX_ANYWHERE static inline uint32_t pfx_segment_value(uint64_t index) {
    return (uint32_t)pfx_random(1, index);
}

#endif
