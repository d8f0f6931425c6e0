/* One sort to try, on keys of a chosen shape. */
#ifndef PFX_PRIMITIVES_SORT_CHECK_SORTING_H
#define PFX_PRIMITIVES_SORT_CHECK_SORTING_H

#include "check/cases/marked.h"

typedef enum pfx_key_shape {
    PFX_KEYS_RANDOM,
    PFX_KEYS_SPECIAL, /* Zeros, infinities, NaNs and the ends of the range, with many ties. */
    PFX_KEYS_FEW,
    PFX_KEYS_RUNS,    /* Long runs of one key, so that whole rows and tiles have one digit. */
    PFX_KEYS_OUTLIER, /* All equal but one. */
    PFX_KEYS_REPEATS, /* Random, but for some near references and one key that comes back often. */
    PFX_KEYS_CLUSTER, /* Random, but for a few that differ only in their lowest bits. */
    PFX_KEYS_EQUAL,   /* This and the next three differ in 0, 1, 2 and 3 of their bytes. */
    PFX_KEYS_ONE_BYTE,
    PFX_KEYS_TWO_BYTES,
    PFX_KEYS_THREE_BYTES,
    PFX_KEY_SHAPES,
} pfx_key_shape;

typedef struct pfx_sorting {
    pfx_attempt attempt;
    pfx_sort_desc desc;
    bool bound_in_place;
    uint32_t tile; /* The largest count that takes one dispatch. */
    pfx_status (*run)(pfx_job *job, uint64_t count); /* As in a trial. */
} pfx_sorting;

/* Sorts `count` keys in arrays that hold `capacity`, with the plan or else on the host. */
pfx_status pfx_try_sort(pfx_sorting *sorting, pfx_key_shape shape, uint32_t count,
                        uint32_t capacity);

#endif
