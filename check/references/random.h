/* Random numbers that depend only on a seed and an index, so that data can be made in any order. */
#ifndef PFX_CHECK_REFERENCES_RANDOM_H
#define PFX_CHECK_REFERENCES_RANDOM_H

#include <stdint.h>

#ifdef __CUDACC__
#define PFX_ANYWHERE __host__ __device__
#else
#define PFX_ANYWHERE
#endif

/* The mixer of SplitMix64 (Steele, Lea and Flood, 2014). */
PFX_ANYWHERE static inline uint64_t pfx_random(uint64_t seed, uint64_t index) {
    uint64_t bits = seed * 0xd1342543de82ef95U + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

#endif
