#include "blocks/order/check/keys.h"

#include "check/references/random.h"
#include "core/base/numbers.h"

#include <string.h>

/* ---- Orders ---- */

const char *pfx_order_wgsl(pfx_checker *checker, pfx_order_spec order) {
    if (!order.record_words)
        return NULL;
    return pfx_format(&checker->arena,
                      "alias Record = array<u32, %u>;\n"
                      "const LAST = %uu;\n"
                      "fn less(a: Record, b: Record) -> bool { return %s; }\n",
                      order.record_words, order.record_words - 1,
                      order.is_no_order
                          ? "(a[0] * 0x9e3779b1u + b[LAST] * 0x85ebca6bu) >= 1u << 31u"
                          : "a[LAST] / 4u < b[LAST] / 4u");
}

const char *pfx_order_name(pfx_arena *arena, pfx_order_spec order) {
    const char *direction = order.is_no_order ? "no-order" : order.descending ? "down" : "up";
    return order.record_words ? pfx_format(arena, "less-%u/%s", 4 * order.record_words, direction)
                              : pfx_format(arena, "%s/%s", pfx_type_name(order.key), direction);
}

pfx_order_spec pfx_roll_order(pfx_dice *dice) {
    pfx_order_spec order = {.descending = pfx_roll(dice, 2)};
    uint32_t types = 0;
    while (pfx_type_name(types))
        types++;
    order.key = pfx_roll(dice, 3) ? pfx_roll(dice, types) : PFX_DEFAULT_TYPE;
    if (order.key == PFX_DEFAULT_TYPE)
        order.record_words = 1 + pfx_roll(dice, 6);
    return order;
}

static uint64_t infinity_of(pfx_type type) {
    return (uint64_t)pfx_type_infinity(type) << (type == PFX_F64 ? 32 : 0);
}

/* The bytes at the end of a key that its order looks at. */
static uint32_t compared_bytes(pfx_order_spec order) {
    return order.record_words ? 4 : pfx_type_bytes(order.key);
}

static uint32_t key_bytes(pfx_order_spec order) {
    return pfx_max(4 * order.record_words, compared_bytes(order));
}

/* A signed number with the key's place in rising order. */
static int64_t standing(pfx_order_spec order, const char *key) {
    uint32_t bytes = compared_bytes(order);
    uint64_t bits = 0, sign = UINT64_C(1) << (8 * bytes - 1), infinity = infinity_of(order.key);
    memcpy(&bits, key + key_bytes(order) - bytes, bytes);
    int64_t magnitude = (int64_t)(bits & (sign - 1)), lowest = -(int64_t)(sign - 1) - 1;
    if (order.record_words)
        return (int64_t)bits / 4;
    if (infinity)
        return (uint64_t)magnitude > infinity ? INT64_MAX : bits & sign ? -magnitude : magnitude;
    return (bits >= sign) == pfx_type_is_signed(order.key) ? lowest + magnitude : magnitude;
}

bool pfx_key_precedes(pfx_order_spec order, const void *first, const void *second) {
    return order.descending ? standing(order, second) < standing(order, first)
                            : standing(order, first) < standing(order, second);
}

/* ---- Inputs ---- */

static uint64_t make_bits(const pfx_attempt *a, pfx_order_spec order, uint32_t salt, size_t index) {
    uint64_t noise = pfx_random(a->seed * 8 + salt, index);
    uint64_t sign = UINT64_C(1) << (8 * compared_bytes(order) - 1);
    uint64_t infinity = infinity_of(order.key);
    const uint64_t extremes[] = {0, 1, sign - 1, infinity, infinity + 1, infinity | noise};
    switch (pfx_choose(a, 'K', 6)) {
    case 0:
        return pfx_random(a->seed, noise % 40);
    case 1:
        return extremes[noise % PFX_COUNT(extremes)] % sign | (noise & sign);
    case 2:
        return a->seed;
    case 3:
        return (salt + a->seed) % 2 * (sign / 4) + noise % (sign / 4);
    default:
        return noise;
    }
}

pfx_slot pfx_make_values(pfx_attempt *attempt, uint32_t bytes, uint32_t salt, uint32_t count) {
    size_t size = (size_t)count * bytes;
    char *values = bytes ? pfx_arena_alloc(&attempt->arena, size + 8) : NULL;
    for (size_t at = 0; values && at < size; at += 8)
        memcpy(values + at, &(uint64_t){pfx_random(~(uint64_t)salt, at)}, 8);
    return pfx_input_slot((pfx_footprint){.bytes = bytes}, values, values ? count : 0);
}

pfx_slot pfx_make_keys(pfx_attempt *attempt, pfx_order_spec order, uint32_t salt, uint32_t count) {
    size_t bytes = key_bytes(order), compared = compared_bytes(order);
    pfx_slot keys = pfx_make_values(attempt, bytes, salt, count);
    for (size_t i = 0; i < keys.before_count; i++)
        memcpy((char *)keys.before + (i + 1) * bytes - compared,
               &(uint64_t){make_bits(attempt, order, salt, i)}, compared);
    return keys;
}

typedef struct entry {
    uint32_t row, index;
    int64_t standing;
} entry;

static int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->row == b->row && a->standing != b->standing)
        return a->standing < b->standing ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

uint32_t *pfx_order_keys(pfx_attempt *attempt, pfx_order_spec order, pfx_slot keys, uint32_t row) {
    size_t count = keys.before_count;
    entry *entries = pfx_arena_alloc(&attempt->arena, (count + 1) * sizeof *entries);
    uint32_t *indices = pfx_arena_alloc(&attempt->arena, (count + 1) * sizeof *indices);
    if (attempt->arena.failed)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        int64_t rising = standing(order, (const char *)keys.before + i * keys.shape.bytes);
        entries[i] = (entry){i / row, i, order.descending ? ~rising : rising};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++)
        indices[i] = entries[i].index;
    return indices;
}

pfx_slot pfx_reordered_slot(pfx_attempt *attempt, pfx_slot from, const uint32_t *indices) {
    size_t bytes = from.shape.bytes;
    char *moved = pfx_arena_alloc(&attempt->arena, from.before_count * bytes + 1);
    for (size_t i = 0; !attempt->arena.failed && i < from.before_count; i++)
        memcpy(moved + i * bytes, (const char *)from.before + indices[i] * bytes, bytes);
    pfx_slot slot = pfx_output_slot(from.shape, moved, from.before_count);
    slot.capacity = from.capacity;
    return slot;
}

void pfx_sort_slot(pfx_attempt *attempt, pfx_order_spec order, pfx_slot *keys, uint32_t row) {
    if (!order.is_no_order)
        keys->before =
            pfx_reordered_slot(attempt, *keys, pfx_order_keys(attempt, order, *keys, row)).after;
}

/* ---- The second input ---- */

uint32_t pfx_choose_second_length(const pfx_attempt *attempt, uint32_t longest) {
    const uint32_t lengths[] = {attempt->count, attempt->count, pfx_choose(attempt, 'n', 4),
                                longest, pfx_choose(attempt, 'n', longest + 1)};
    return pfx_min(lengths[pfx_choose(attempt, 'N', PFX_COUNT(lengths))], longest);
}

uint32_t pfx_bind_second_length(pfx_attempt *attempt, pfx_trial *trial, uint32_t longest) {
    pfx_slot *second = &trial->slots[PFX_ROLE_SECOND_IN];
    uint32_t length = second->before_count, per_word = pfx_divide_up(4, second->shape.bytes);
    if (!attempt->plan || (length % per_word == 0 && pfx_choose(attempt, 'G', 3)))
        return length;
    trial->slots[PFX_ROLE_SECOND_COUNT_IN] = pfx_input_slot(
        (pfx_footprint){.bytes = 4}, pfx_arena_copy(&attempt->arena, &length, sizeof length), 1);
    second->capacity = pfx_min(pfx_round_up(length + pfx_choose(attempt, 'R', 999), 4), longest);
    return second->capacity;
}
