/* Keys that could mislead a selection, and the reference that ranks them. */
#ifndef PFX_BLOCKS_SELECTION_CHECK_RANKING_H
#define PFX_BLOCKS_SELECTION_CHECK_RANKING_H

#include "check/cases/marked.h"

typedef enum pfx_spread {
    PFX_SPREAD_NORMAL,
    PFX_SPREAD_BITS,    /* Every bit is random. */
    PFX_SPREAD_SPECIAL, /* Zeros, infinities, NaNs and the ends of the range, with many ties. */
    PFX_SPREAD_RISING,
    PFX_SPREAD_FALLING,
    PFX_SPREAD_PERIODIC, /* Every 256th key is the largest, and its neighbour the smallest. */
    PFX_SPREAD_TWO_VALUES,
    PFX_SPREAD_EQUAL,
    PFX_SPREAD_OUTLIER,  /* Normal, but for one huge key. */
    PFX_SPREAD_LOW_BITS, /* Only the lowest 10 bits differ. */
    PFX_SPREAD_HIGHEST,  /* All ones, which is a NaN in a float, but for one key in 50. */
    PFX_SPREADS,
} pfx_spread;

typedef struct pfx_key_source {
    pfx_type type;
    pfx_spread spread;
    uint64_t seed, count;
} pfx_key_source;

void pfx_spread_keys(pfx_key_source source, void *keys);

/* The attempt's input. */
pfx_slot pfx_spread_slot(pfx_attempt *attempt, pfx_type type, pfx_spread spread);

typedef struct pfx_ranking {
    pfx_type type;
    bool descending, nans_last;
} pfx_ranking;

/* Gives the index of the key of each rank, and how many keys are not NaNs that were put last. */
pfx_status pfx_reference_ranking(pfx_ranking how, const void *keys, uint32_t count, uint32_t *order,
                                 uint32_t *ranked);

#endif
