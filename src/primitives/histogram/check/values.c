#include "primitives/histogram/check/values.h"

#include "check/references/random.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"
#include "primitives/histogram/check/reference.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* ---- Ranks: all of a type's values, numbered in order. NaNs lie past the infinities. ---- */

static uint64_t sign_bit(pfx_type type) {
    return UINT64_C(1) << (8 * pfx_type_bytes(type) - 1);
}

static uint64_t highest_rank(pfx_type type) {
    uint64_t infinity = (uint64_t)pfx_type_infinity(type) << (type == PFX_F64 ? 32 : 0);
    return infinity ? sign_bit(type) + infinity : 2 * sign_bit(type) - 1;
}

static uint64_t lowest_rank(pfx_type type) {
    return 2 * sign_bit(type) - 1 - highest_rank(type);
}

static uint64_t value_at(pfx_type type, uint64_t rank) {
    uint64_t sign = sign_bit(type), all = 2 * sign - 1;
    if (pfx_type_infinity(type) && !(rank & sign))
        return ~rank & all;
    return (pfx_type_is_signed(type) ? rank ^ sign : rank) & all;
}

static uint64_t rank_of(pfx_type type, uint64_t stored) {
    uint64_t sign = sign_bit(type);
    return pfx_type_infinity(type) && stored & sign
               ? ~stored & (2 * sign - 1)
               : stored ^ (pfx_type_is_signed(type) ? sign : 0);
}

/* ---- Bins ---- */

void pfx_choose_range(const pfx_attempt *attempt, pfx_histogram_desc *desc) {
    double span = 2.0 * (double)sign_bit(desc->type);
    const double ranges[][4] = {
        {0, 1},
        {-4, 4},
        {0, desc->bins},
        {0, 3.0 * desc->bins},
        {0.1, 0.7},
        {-100.3, 1e5},
        {-7, -0.0},
        {0, span},
        {-span / 2, span / 2},
        {1, 1 + 0x1p-20},
        {1.7e9, 1.7e9 + 100},
        {0x1p62, 0x1p62, 1, 1001},
        {-0x1p62, -0x1p62, -77, 0.5},
        {-FLT_MAX, FLT_MAX},
        {-DBL_MAX, DBL_MAX},
        {-0x1p-140, 0x1p-125},
        {-DBL_TRUE_MIN, 999 * DBL_TRUE_MIN},
        {DBL_TRUE_MIN, 1e300},
        {1e300, 1e301},
        {-3e4, 65519},
    };
    const double *range = ranges[attempt->seed % PFX_COUNT(ranges)];
    desc->low = range[0];
    desc->high = range[1];
    desc->low_rest = range[2];
    desc->high_rest = range[3];
}

static int compare_ranks(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void *pfx_make_edges(pfx_attempt *attempt, const pfx_histogram_desc *desc) {
    size_t count = desc->bins + 1ULL, bytes = pfx_type_bytes(desc->type);
    uint64_t *ranks = pfx_arena_alloc(&attempt->arena, count * sizeof *ranks);
    char *edges = pfx_arena_alloc(&attempt->arena, count * bytes);
    if (attempt->arena.failed)
        return NULL;
    uint64_t lowest = lowest_rank(desc->type), highest = highest_rank(desc->type);
    for (size_t i = 0; i < count; i++) {
        uint64_t random = pfx_random(attempt->seed, i), middle = sign_bit(desc->type);
        ranks[i] = i % 7 == 3 ? middle - 2 + random % 4 : lowest + random % (highest - lowest);
    }
    if (pfx_choose(attempt, 'e', 2)) {
        ranks[0] = lowest;
        ranks[1] = highest;
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < count; i++)
        memcpy(edges + i * bytes, &(uint64_t){value_at(desc->type, ranks[i])}, bytes);
    return edges;
}

/* ---- Values ---- */

/* Of the least value that reaches it. */
static uint64_t rank_of_edge(const pfx_histogram_desc *desc, const void *edges, uint32_t edge) {
    size_t bytes = pfx_type_bytes(desc->type);
    uint64_t stored = edge;
    if (desc->given_edges)
        memcpy(&stored, (const char *)edges + edge * bytes, bytes);
    if (desc->low == 0 && desc->high == 0)
        return rank_of(desc->type, stored);
    uint64_t first = lowest_rank(desc->type), last = highest_rank(desc->type);
    while (first < last) {
        uint64_t middle = first + (last - first) / 2;
        if (pfx_reference_reaches(desc, value_at(desc->type, middle), edge))
            last = middle;
        else
            first = middle + 1;
    }
    return first;
}

uint64_t pfx_make_binned_value(const pfx_histogram_desc *desc, const void *edges, uint64_t seed,
                               uint32_t index) {
    uint64_t random = pfx_random(seed, index), sign = sign_bit(desc->type);
    uint32_t nth = index / 6, kind = index % 6;
    const uint64_t specials[] = {sign,
                                 sign - 1,
                                 highest_rank(desc->type),
                                 lowest_rank(desc->type),
                                 highest_rank(desc->type) + 1,
                                 lowest_rank(desc->type) - 1};
    if (kind == 5)
        return value_at(desc->type, nth < PFX_COUNT(specials) ? specials[nth] : random);

    /* The two ends come first, and then the other edges in a scattered order. */
    uint32_t edge = nth < 2 ? nth * desc->bins : (seed + nth * 1000003ULL) % desc->bins;
    uint64_t rank = rank_of_edge(desc, edges, edge);
    if (kind == 3 && edge < desc->bins)
        rank += random % pfx_max(rank_of_edge(desc, edges, edge + 1) - rank, 1);
    else
        rank += kind == 4 ? random % 64 - 32 : kind - UINT64_C(1);
    return value_at(desc->type, rank);
}
