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
    PFX_KEYS_RISING,  /* In order, with ties. */
    PFX_KEYS_FALLING, /* In reverse order, with a few ties. */
    PFX_KEYS_NEARLY_RISING, /* But for one, which a sample is unlikely to see. */
    PFX_KEYS_PERIODIC,
    PFX_KEYS_TWO_VALUES,
    PFX_KEYS_FAR_OUTLIER, /* Random in a narrow range, but for one. */
    PFX_KEYS_BELL,        /* Numbers of either sign, mostly small, and one infinity if it can be. */
    PFX_KEYS_SLOPE,       /* Ever rarer along a range of 12 to 27 bits, which the count chooses. */
    PFX_KEYS_DIAGONAL,    /* The top two bytes are equal, so that each alone looks random. */
    PFX_KEYS_EQUAL,       /* This and the next three differ in 0, 1, 2 and 3 of their bytes. */
    PFX_KEYS_ONE_BYTE,
    PFX_KEYS_TWO_BYTES,
    PFX_KEYS_THREE_BYTES,
    PFX_KEY_SHAPES,
} pfx_key_shape;

typedef struct pfx_sorting {
    pfx_attempt attempt;
    pfx_sort_desc desc;
    bool bound_in_place;
    uint32_t line_length; /* The mean of segments by offsets. Zero gives any mix. */
    bool spoils_offsets;
    uint32_t tile; /* The largest count that takes one dispatch. */
    pfx_status (*run)(pfx_job *job, uint64_t count); /* As in a trial. */
} pfx_sorting;

/* A descriptor's `wgsl` must be this, whose keys are f32s. */
extern const char pfx_sort_key_wgsl[];

/* Sorts `count` keys in arrays that hold `capacity`, with the plan or else on the host. */
pfx_status pfx_try_sort(pfx_sorting *sorting, pfx_key_shape shape, uint32_t count,
                        uint32_t capacity);

#endif
