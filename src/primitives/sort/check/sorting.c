#include "primitives/sort/check/sorting.h"

#include "check/references/random.h"
#include "core/base/numbers.h"
#include "primitives/sort/check/reference.h"

#include <math.h>
#include <string.h>

static uint64_t special_key(pfx_type type, uint64_t noise) {
    uint64_t sign = UINT64_C(1) << (8 * pfx_type_bytes(type) - 1);
    uint64_t infinity = pfx_infinity_bits(type);
    const uint64_t magnitudes[] = {
        0, 1, sign - 1, infinity, infinity - 1, infinity + 1, infinity | noise, UINT32_MAX};
    return magnitudes[noise % PFX_COUNT(magnitudes)] % sign | (noise & sign);
}

/* A mask of `wanted` bytes, which need not be neighbours. */
static uint64_t choose_bytes(const pfx_attempt *a, uint32_t wanted, uint32_t bytes) {
    uint64_t mask = 0;
    for (uint32_t byte = 0; byte < bytes; byte++) {
        if (pfx_choose(a, byte, bytes - byte) < wanted) {
            mask |= UINT64_C(0xFF) << 8 * byte;
            wanted--;
        }
    }
    return mask;
}

static uint64_t bell_key(pfx_type type, uint64_t noise, bool is_infinite) {
    int32_t sum = (int32_t)((noise & 0xFFFFF) + (noise >> 20 & 0xFFFFF) + (noise >> 44)) - 0x180000;
    double wide = is_infinite ? -INFINITY : sum / 3e5;
    float narrow = (float)wide;
    uint64_t key = (uint64_t)(int64_t)sum;
    if (type == PFX_F32)
        memcpy(&key, &narrow, sizeof narrow);
    if (type == PFX_F64)
        memcpy(&key, &wide, sizeof wide);
    return key;
}

static uint32_t sloping_word(uint64_t noise) {
    uint64_t more = pfx_random(noise, 0);
    return pfx_min(pfx_min(noise >> 32, (uint32_t)noise), pfx_min(more >> 32, (uint32_t)more));
}

/* Positive and finite in any type, and in the order that the sort gives unless it `falls`. */
static uint64_t ordered_key(const pfx_sorting *s, uint32_t index, bool falls) {
    uint32_t count = s->attempt.count;
    uint64_t nth = falls != s->desc.descending ? count - 1 - index : index;
    return (UINT64_MAX / count * nth) >> (66 - 8 * pfx_type_bytes(s->desc.key));
}

static uint64_t make_key(const pfx_sorting *s, pfx_key_shape shape, uint32_t index) {
    const pfx_attempt *a = &s->attempt;
    uint64_t noise = pfx_random(~a->seed, index), common = pfx_random(a->seed, 'k');
    uint32_t top = 8 * pfx_type_bytes(s->desc.key) - 8;
    bool is_odd_one = index == pfx_choose(a, 'o', a->count);
    switch (shape) {
    case PFX_KEYS_RISING:
        return ordered_key(s, index - index % 3, false);
    case PFX_KEYS_FALLING:
        return ordered_key(s, index - (index == a->count / 2 || index + 1 == a->count) * !!index,
                           true);
    case PFX_KEYS_NEARLY_RISING:
        return is_odd_one ? noise : ordered_key(s, index, false);
    case PFX_KEYS_PERIODIC:
        return index % 4 ? common + noise % 4096 : noise;
    case PFX_KEYS_TWO_VALUES:
        return pfx_random(common, noise % 2);
    case PFX_KEYS_FAR_OUTLIER:
        return is_odd_one ? noise : common ^ noise % (1 << 22);
    case PFX_KEYS_BELL:
        return bell_key(s->desc.key, noise, is_odd_one);
    case PFX_KEYS_SLOPE:
        return common + ((is_odd_one ? UINT32_MAX : sloping_word(noise)) >> (5 + a->count % 16));
    case PFX_KEYS_DIAGONAL:
        return top ? (noise & ~(UINT64_C(0xFFFF) << (top - 8))) | (noise % 256 * 0x101) << (top - 8)
                   : noise;
    case PFX_KEYS_RANDOM:
        return noise;
    case PFX_KEYS_SPECIAL:
        return special_key(s->desc.key, noise);
    case PFX_KEYS_FEW:
        return pfx_random(common, noise % 5) ^ (is_odd_one && a->seed % 2);
    case PFX_KEYS_RUNS:
        return pfx_random(common, index / 1500);
    case PFX_KEYS_OUTLIER:
        return is_odd_one ? noise : common;
    case PFX_KEYS_REPEATS:
        return index % 499 ? pfx_random(common, index - (index % 32 == 1)) ^ noise % 2 : common;
    case PFX_KEYS_CLUSTER:
        return index % 499 ? noise : common ^ noise % 512;
    default:
        return common ^
               (noise & choose_bytes(a, shape - PFX_KEYS_EQUAL, pfx_type_bytes(s->desc.key)));
    }
}

static pfx_slot make_keys(pfx_sorting *s, pfx_key_shape shape) {
    pfx_slot slot;
    size_t bytes = pfx_type_bytes(s->desc.key);
    char *keys = pfx_new_input(&s->attempt, bytes, &slot);
    for (uint32_t i = 0; keys && i < s->attempt.count; i++)
        memcpy(keys + i * bytes, &(uint64_t){make_key(s, shape, i)}, bytes);
    slot.rest_undefined = s->desc.lend_input;
    return slot;
}

const char pfx_sort_key_wgsl[] = "struct Point { a: u32, b: u32, c: u32 }\n"
                                 "fn key(x: Point, index: u32) -> f32 {\n"
                                 "    return f32(i32(x.a ^ x.c ^ index) >> 9u);\n"
                                 "}";

/* Gives the input from which pfx_sort_key_wgsl makes keys, and rewrites `keys` as those. */
static pfx_slot make_points(pfx_attempt *a, pfx_slot keys) {
    pfx_slot slot;
    uint32_t(*points)[3] = (void *)pfx_new_input(a, sizeof *points, &slot);
    int32_t *words = (int32_t *)keys.before;
    for (uint32_t i = 0; !a->arena.failed && i < a->count; i++) {
        points[i][2] = points[i][1] = (uint32_t)pfx_random(4, i);
        points[i][0] = (uint32_t)words[i] ^ points[i][2] ^ i;
        memcpy(&words[i], &(float){(float)floor(words[i] / 512.0)}, sizeof *words);
    }
    return slot;
}

static pfx_slot make_values(pfx_attempt *a, const pfx_sort_desc *desc, const uint32_t *nths) {
    pfx_slot slot;
    size_t bytes = desc->value_bytes ? desc->value_bytes : desc->values == PFX_VALUES_64 ? 8 : 4;
    char *values = pfx_new_input(a, bytes, &slot);
    for (size_t i = 0; values && i < a->count * bytes; i++)
        values[i] = (char)pfx_random(3, i);
    if (values && desc->values == PFX_INDICES)
        memcpy(values, nths, a->count * bytes);
    return slot;
}

/* Segments of one length on average, or else of any: runs of empty ones, short ones and giants. */
static uint32_t segment_length(const pfx_sorting *s, uint32_t segment) {
    uint64_t noise = pfx_random(s->attempt.seed + 1, segment);
    if (s->line_length)
        return s->line_length == 1 ? 1 : noise % (2ULL * s->line_length);
    if (segment / 300 % 3 == 1)
        return 0;
    return noise % 97 ? noise / 97 % 9 : noise / 97 % (3ULL * s->tile);
}

/* They may leave elements out at either end. */
static pfx_slot make_offsets(pfx_sorting *s) {
    pfx_attempt *a = &s->attempt;
    uint32_t most = s->desc.segment_capacity ? s->desc.segment_capacity : s->desc.capacity;
    most = a->plan ? most : a->count;
    uint32_t *offsets = pfx_arena_alloc(&a->arena, (most + 1ULL) * sizeof *offsets), segments = 0;
    uint32_t end = a->count - pfx_choose(a, 'e', 2) * (a->count / 5);
    if (offsets)
        offsets[0] = pfx_choose(a, 'f', 2) * (a->count / 7);
    for (; offsets && segments < most && offsets[segments] < end; segments++)
        offsets[segments + 1] = pfx_min(offsets[segments] + segment_length(s, segments), end);
    return pfx_input_slot((pfx_footprint){.bytes = sizeof *offsets}, offsets, segments + 1);
}

/* Any output will do, but it must stay within its range, and the status must say so. */
static void spoil_offsets(const pfx_attempt *a, pfx_trial *trial) {
    static const uint32_t status = PFX_STATUS_BAD_OFFSETS;
    pfx_slot *slot = &trial->slots[PFX_ROLE_OFFSETS];
    uint32_t *offsets = (uint32_t *)slot->before;
    for (uint32_t i = 0; i < slot->before_count; i += 1 + pfx_choose(a, 'g', 40))
        offsets[i] = pfx_random(a->seed, i) % (a->count + 9ULL);
    offsets[slot->before_count / 2] = UINT32_MAX;
    trial->slots[PFX_ROLE_STATUS] = pfx_output_slot(slot->shape, &status, 1);
    pfx_accept_any(&trial->slots[PFX_ROLE_OUT]);
    pfx_accept_any(&trial->slots[PFX_ROLE_VALUES_OUT]);
}

static pfx_slot reorder(pfx_attempt *a, pfx_slot from, const uint32_t *order, pfx_role same_as) {
    size_t bytes = from.shape.bytes;
    char *moved = pfx_arena_alloc(&a->arena, a->count * bytes);
    for (size_t i = 0; !a->arena.failed && i < a->count; i++)
        memcpy(moved + i * bytes, (const char *)from.before + order[i] * bytes, bytes);
    pfx_slot slot = pfx_output_slot(from.shape, moved, a->count);
    slot.capacity = a->capacity;
    slot.same_as = same_as;
    return slot;
}

static pfx_status attempt_sort(pfx_sorting *s, pfx_key_shape shape) {
    pfx_attempt *a = &s->attempt;
    pfx_slot keys = make_keys(s, shape);
    pfx_trial trial = {.slots = {[PFX_ROLE_IN] = s->desc.wgsl ? make_points(a, keys) : keys},
                       .run = s->run};
    const pfx_slot *offsets = &trial.slots[PFX_ROLE_OFFSETS];
    if (s->desc.by_offsets)
        trial.slots[PFX_ROLE_OFFSETS] = make_offsets(s);
    pfx_sorted sorted = {pfx_arena_alloc(&a->arena, a->count * sizeof(uint32_t)),
                         pfx_arena_alloc(&a->arena, a->count * sizeof(uint32_t))};
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    pfx_arrays input = {.in = keys.before,
                        .offsets = offsets->before,
                        .segment_count = pfx_max(offsets->before_count, 1) - 1};
    PFX_TRY(pfx_reference_sort_lines(&s->desc, &input, a->count, sorted));
    pfx_slot values = make_values(a, &s->desc, sorted.nths);

    const uint32_t *order = sorted.order;
    if (!s->desc.discard_keys)
        trial.slots[PFX_ROLE_OUT] =
            reorder(a, keys, order, s->bound_in_place ? PFX_ROLE_IN : PFX_ROLE_NONE);
    if (s->desc.values == PFX_INDICES) {
        trial.slots[PFX_ROLE_VALUES_OUT] = reorder(a, values, order, PFX_ROLE_NONE);
    } else if (s->desc.values != PFX_NO_VALUES || s->desc.value_bytes) {
        trial.slots[PFX_ROLE_VALUES_IN] = values;
        trial.slots[PFX_ROLE_VALUES_OUT] =
            reorder(a, values, order, s->bound_in_place ? PFX_ROLE_VALUES_IN : PFX_ROLE_NONE);
    }
    if (s->spoils_offsets && offsets->before)
        spoil_offsets(a, &trial);
    pfx_marked_spec marked = {.packed = s->desc.any_offset};
    return pfx_finish_attempt(a, &marked, &pfx_sort_declaration, &s->desc, &trial);
}

pfx_status pfx_try_sort(pfx_sorting *sorting, pfx_key_shape shape, uint32_t count,
                        uint32_t capacity) {
    pfx_attempt *a = &sorting->attempt;
    a->seed++;
    a->capacity = capacity;
    a->count = pfx_min(count, capacity);
    pfx_status status = attempt_sort(sorting, shape);
    pfx_arena_release(&a->arena);
    return pfx_during(status, "%u keys%s%s, bits %u to %u, shape %u, attempt %u", count,
                      a->gpu_count ? " by the GPU's count" : "",
                      sorting->bound_in_place ? ", in place" : "", sorting->desc.begin_bit,
                      sorting->desc.end_bit, shape, (uint32_t)a->seed);
}
