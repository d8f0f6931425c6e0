/* Integer arithmetic that C lacks. */
#ifndef PFX_BASE_NUMBERS_H
#define PFX_BASE_NUMBERS_H

#include <stdint.h>

static inline uint64_t pfx_min(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t pfx_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t pfx_divide_up(uint64_t value, uint64_t divisor) {
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t pfx_round_up(uint64_t value, uint64_t step) {
    return pfx_divide_up(value, step) * step;
}

static inline uint64_t pfx_round_down(uint64_t value, uint64_t step) {
    return value - value % step;
}

/* Rounded down. */
static inline uint32_t pfx_log2(uint64_t value) {
    uint32_t bits = 0;
    while (value >>= 1)
        bits++;
    return bits;
}

#endif
