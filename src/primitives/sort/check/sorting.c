#include "primitives/sort/check/sorting.h"

#include "check/references/random.h"
#include "core/base/numbers.h"
#include "primitives/sort/check/reference.h"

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

static uint64_t make_key(const pfx_sorting *s, pfx_key_shape shape, uint32_t index) {
    const pfx_attempt *a = &s->attempt;
    uint64_t noise = pfx_random(~a->seed, index), common = pfx_random(a->seed, 'k');
    switch (shape) {
    case PFX_KEYS_RANDOM:
        return noise;
    case PFX_KEYS_SPECIAL:
        return special_key(s->desc.key, noise);
    case PFX_KEYS_FEW:
        return pfx_random(common, noise % 5);
    case PFX_KEYS_RUNS:
        return pfx_random(common, index / 1500);
    case PFX_KEYS_OUTLIER:
        return index == pfx_choose(a, 'o', a->count) ? noise : common;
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

static pfx_slot make_values(pfx_attempt *a, pfx_sort_values kind) {
    pfx_slot slot;
    size_t bytes = kind == PFX_VALUES_64 ? 8 : 4;
    char *values = pfx_new_input(a, bytes, &slot);
    for (uint32_t i = 0; values && i < a->count; i++)
        memcpy(values + i * bytes, &(uint64_t){kind == PFX_INDICES ? i : pfx_random(3, i)}, bytes);
    return slot;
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
    pfx_slot keys = make_keys(s, shape), values = make_values(a, s->desc.values);
    uint32_t *order = pfx_arena_alloc(&a->arena, a->count * sizeof *order);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    PFX_TRY(pfx_reference_sort(&s->desc, keys.before, a->count, order));

    pfx_trial trial = {.slots = {[PFX_ROLE_IN] = keys}, .run = s->run};
    if (!s->desc.discard_keys)
        trial.slots[PFX_ROLE_OUT] =
            reorder(a, keys, order, s->bound_in_place ? PFX_ROLE_IN : PFX_ROLE_NONE);
    if (s->desc.values == PFX_INDICES) {
        trial.slots[PFX_ROLE_VALUES_OUT] = reorder(a, values, order, PFX_ROLE_NONE);
    } else if (s->desc.values != PFX_NO_VALUES) {
        trial.slots[PFX_ROLE_VALUES_IN] = values;
        trial.slots[PFX_ROLE_VALUES_OUT] =
            reorder(a, values, order, s->bound_in_place ? PFX_ROLE_VALUES_IN : PFX_ROLE_NONE);
    }
    if (a->plan)
        return pfx_run_attempt(a, &(pfx_marked_spec){.packed = s->desc.any_offset}, &trial);

    pfx_arrays arrays;
    PFX_TRY(pfx_trial_arrays(a, &trial, &arrays));
    PFX_TRY(pfx_sort_arrays(a->checker->device, &s->desc, &arrays, a->count));
    return pfx_judge_arrays(&trial);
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
