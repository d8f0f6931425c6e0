#include "blocks/selection/check/ranking.h"

#include "check/references/parallel.h"
#include "check/references/random.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"
#include "primitives/sort/check/reference.h"

#include <stdlib.h>
#include <string.h>

static uint64_t sign_bit(pfx_type type) {
    return UINT64_C(1) << (8 * pfx_type_bytes(type) - 1);
}

/* From -8 to 8, which an integer type spreads over its whole range. */
static uint64_t key_of(pfx_type type, double number) {
    uint64_t wide;
    uint32_t word;
    memcpy(&wide, &number, sizeof wide);
    memcpy(&word, &(float){(float)number}, sizeof word);
    if (pfx_infinity_bits(type))
        return type == PFX_F64    ? wide
               : type == PFX_F32  ? word
               : type == PFX_BF16 ? word >> 16
                                  : pfx_half_from_float((float)number);
    uint64_t key = (uint64_t)((number + 8) * 0x1p60) >> (64 - 8 * pfx_type_bytes(type));
    return pfx_type_is_signed(type) ? key ^ sign_bit(type) : key;
}

/* The sum of twelve uniform numbers is near enough, and needs no logarithm. */
static double normal(uint64_t noise) {
    uint64_t sum = 0;
    for (uint64_t i = 0; i < 6; i++) {
        uint64_t two = pfx_random(noise, i);
        sum += (two >> 32) + (two & UINT32_MAX);
    }
    return (double)sum * 0x1p-32 - 6;
}

static uint64_t make_key(const pfx_key_source *source, uint64_t index) {
    pfx_type type = source->type;
    uint64_t noise = pfx_random(~source->seed, index), common = pfx_random(source->seed, 'k');
    uint64_t sign = sign_bit(type), infinity = pfx_infinity_bits(type);
    const uint64_t specials[] = {0, 1, sign - 1, infinity, infinity - 1, infinity | noise >> 8};
    double along = 14.0 * (double)index / (double)source->count - 7;
    switch (source->spread) {
    case PFX_SPREAD_BITS:
        return noise;
    case PFX_SPREAD_SPECIAL:
        return specials[(noise >> 1) % PFX_COUNT(specials)] % sign | noise % 2 * sign;
    case PFX_SPREAD_RISING:
        return key_of(type, along);
    case PFX_SPREAD_FALLING:
        return key_of(type, -along);
    case PFX_SPREAD_PERIODIC:
        return key_of(type, (double)(index % 256) / 32 - 4);
    case PFX_SPREAD_TWO_VALUES:
        return key_of(type, noise % 8 ? -1 : 3);
    case PFX_SPREAD_EQUAL:
        return key_of(type, 1);
    case PFX_SPREAD_LOW_BITS:
        return key_of(type, 1) ^ noise % 1024;
    case PFX_SPREAD_HIGHEST:
        return noise % 50 ? UINT64_MAX : noise;
    default:
        if (source->spread == PFX_SPREAD_OUTLIER && index == common % source->count)
            return (infinity ? infinity : pfx_type_is_signed(type) ? sign : 0) - 1;
        return key_of(type, normal(noise));
    }
}

typedef struct filling {
    pfx_key_source source;
    char *keys;
} filling;

static void fill(const pfx_piece *piece) {
    const filling *job = piece->context;
    size_t bytes = pfx_type_bytes(job->source.type);
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        memcpy(job->keys + i * bytes, &(uint64_t){make_key(&job->source, i)}, bytes);
}

void pfx_spread_keys(pfx_key_source source, void *keys) {
    pfx_in_parallel(source.count, fill, &(filling){source, keys});
}

pfx_slot pfx_spread_slot(pfx_attempt *attempt, pfx_type type, pfx_spread spread) {
    pfx_slot slot;
    char *keys = pfx_new_input(attempt, pfx_type_bytes(type), &slot);
    if (keys)
        pfx_spread_keys((pfx_key_source){type, spread, attempt->seed, attempt->count}, keys);
    return slot;
}

static bool is_nan(pfx_type type, const char *keys, size_t index) {
    uint64_t key = 0;
    memcpy(&key, keys + index * pfx_type_bytes(type), pfx_type_bytes(type));
    return pfx_infinity_bits(type) && key % sign_bit(type) > pfx_infinity_bits(type);
}

pfx_status pfx_reference_ranking(pfx_ranking how, const void *keys, uint32_t count, uint32_t *order,
                                 uint32_t *ranked) {
    pfx_sort_desc desc = {.key = how.type, .descending = how.descending};
    PFX_TRY(pfx_reference_sort(&desc, keys, count, order));
    *ranked = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!how.nans_last || !is_nan(how.type, keys, order[i]))
            order[(*ranked)++] = order[i];
    for (uint32_t i = 0, filled = *ranked; filled < count; i++)
        if (is_nan(how.type, keys, i))
            order[filled++] = i;
    return PFX_SUCCESS;
}
