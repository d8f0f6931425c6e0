#include "check/cases/marked.h"

#include "check/references/parallel.h"
#include "check/references/random.h"
#include "core/base/numbers.h"
#include "runtime/host/host.h"

#include <string.h>

enum { UNTOUCHED = 0xA5 };

/* ---- Attempts ---- */

static const uint32_t mean_lengths[] = {2, 1, 8, 0, 1000, 70};

uint32_t pfx_choose(const pfx_attempt *attempt, uint64_t topic, uint32_t ways) {
    return pfx_random(attempt->seed, topic) % ways;
}

pfx_status pfx_plan_marked(pfx_checker *checker, const pfx_marked_spec *spec,
                           const pfx_primitive *primitive, const void *desc, pfx_plan **plan) {
    char *copy = pfx_arena_copy(&checker->arena, desc, primitive->desc_size);
    if (!copy)
        return PFX_NO_MEMORY;
    *(uint64_t *)(copy + pfx_find_option(primitive, "capacity")->offset) = spec->longest;
    *(bool *)(copy + pfx_find_option(primitive, "any_offset")->offset) = spec->packed;
    *(bool *)(copy + pfx_find_option(primitive, "shared_buffer")->offset) = spec->packed;
    return pfx_check_plan(checker, primitive, copy, plan);
}

/* Shapes and options take turns, so that each meets many lengths and the others. */
static pfx_status try_count(pfx_attempt *a, const pfx_marked_spec *spec, uint32_t count,
                            uint32_t capacity) {
    a->mean_length = mean_lengths[a->seed++ % PFX_COUNT(mean_lengths)];
    a->capacity = pfx_min(capacity, spec->longest);
    a->count = pfx_min(count, a->capacity);
    a->first_index = a->plan && pfx_choose(a, 'i', 3) == 0 ? 4000000000U : 0;
    pfx_status status = spec->attempt(a, spec);
    pfx_arena_release(&a->arena);
    return pfx_during(status, "%u elements%s, mean length %u, attempt %u", count,
                      a->gpu_count ? " by the GPU's count" : "", a->mean_length, (uint32_t)a->seed);
}

static pfx_status try_every_shape(pfx_attempt *a, const pfx_marked_spec *spec) {
    for (size_t i = 0; i < PFX_COUNT(mean_lengths); i++)
        PFX_TRY(try_count(a, spec, spec->longest, spec->longest));
    return PFX_SUCCESS;
}

pfx_status pfx_check_marked_lengths(pfx_checker *checker, const void *marked) {
    const pfx_marked_spec *spec = marked;
    pfx_attempt a = {.checker = checker};
    PFX_TRY(spec->plan(checker, spec, &a.plan));
    for (uint32_t count = 0; count < 7; count++)
        PFX_TRY(try_count(&a, spec, count, count));
    for (uint32_t power = 16; power < spec->longest; power *= 2) {
        for (uint32_t count = power - 1; count <= power + 1; count++)
            PFX_TRY(try_count(&a, spec, count, count + 77 * pfx_choose(&a, 'c', 2)));
        PFX_TRY(try_count(&a, spec, power - pfx_choose(&a, 'l', power / 2), power));
        PFX_TRY(try_count(&a, spec, power, power));
    }
    PFX_TRY(try_every_shape(&a, spec));

    const uint32_t counts[] = {0, 1, 10, spec->longest / 2, spec->longest, spec->longest + 1};
    for (a.gpu_count = counts; a.gpu_count < counts + PFX_COUNT(counts); a.gpu_count++)
        PFX_TRY(try_count(&a, spec, *a.gpu_count, spec->longest));
    return PFX_SUCCESS;
}

pfx_status pfx_check_marked_longest(pfx_checker *checker, const void *marked) {
    const pfx_marked_spec *spec = marked;
    pfx_attempt a = {.checker = checker};
    PFX_TRY(spec->plan(checker, spec, &a.plan));
    return try_every_shape(&a, spec);
}

pfx_status pfx_check_marked_on_host(pfx_checker *checker, const void *marked) {
    const pfx_marked_spec *spec = marked;
    pfx_attempt a = {.checker = checker};
    const uint32_t counts[] = {0, 1, 2, 999, 0, 1001};
    for (size_t i = 0; i < PFX_COUNT(counts); i++)
        PFX_TRY(try_count(&a, spec, counts[i], counts[i]));
    return try_every_shape(&a, spec);
}

pfx_status pfx_run_attempt(pfx_attempt *attempt, const pfx_marked_spec *spec, pfx_trial *trial) {
    if (attempt->arena.failed)
        return PFX_NO_MEMORY;
    trial->plan = attempt->plan;
    trial->count = attempt->count;
    trial->first_index = attempt->first_index;
    trial->lend_scratch = pfx_choose(attempt, 's', 3) == 0;
    trial->placement = pfx_choose(attempt, 'p', 3) ? PFX_PLACE_GUARDED : PFX_PLACE_EXACT;
    if (spec->packed)
        trial->placement = PFX_PLACE_PACKED;
    pfx_slot status = trial->slots[PFX_ROLE_STATUS];
    if (attempt->gpu_count)
        pfx_count_on_gpu(trial, attempt->gpu_count, attempt->capacity);
    if (status.after && *(const uint32_t *)status.after)
        trial->slots[PFX_ROLE_STATUS] = status;
    return pfx_run_trial(attempt->checker, trial);
}

/* ---- Inputs ---- */

uint8_t *pfx_make_marks(pfx_attempt *attempt) {
    uint8_t *marks = pfx_arena_alloc(&attempt->arena, attempt->count + 1);
    for (uint32_t i = 0; marks && attempt->mean_length && i < attempt->count; i++)
        marks[i] = pfx_random(~attempt->seed, i) % attempt->mean_length == 0;
    return marks;
}

char *pfx_new_input(pfx_attempt *attempt, size_t bytes, pfx_slot *slot) {
    char *elements = pfx_arena_alloc(&attempt->arena, attempt->count * bytes);
    *slot = pfx_input_slot((pfx_footprint){.bytes = bytes}, elements, attempt->count);
    slot->capacity = attempt->capacity;
    return elements;
}

pfx_slot pfx_flags_slot(pfx_attempt *attempt, const uint8_t *marks, bool byte_flags) {
    pfx_slot slot;
    size_t bytes = byte_flags ? 1 : 4;
    char *flags = pfx_new_input(attempt, bytes, &slot);
    for (size_t i = 0; flags && i < attempt->count; i++) {
        uint32_t flag = (uint32_t)marks[i] << pfx_random(1, i) % (8 * bytes);
        memcpy(flags + i * bytes, &flag, bytes);
    }
    return slot;
}

/* Runs cycle through kinds of key that a careless comparison would confuse with the one before. */
static uint64_t make_key(pfx_type type, uint32_t run, uint64_t noise) {
    uint32_t bits = 8 * pfx_type_bytes(type);
    uint64_t sign = UINT64_C(1) << (bits - 1);
    if (!pfx_type_infinity(type)) {
        const uint64_t keys[] = {0, sign, sign | 1, ~sign, ~sign - 1, run | 2};
        return keys[run % PFX_COUNT(keys)];
    }
    uint64_t infinity = (uint64_t)pfx_type_infinity(type) << (bits == 64 ? 32 : 0);
    uint64_t fraction = (sign - 1) & ~infinity;
    uint64_t nan = infinity | (noise & sign) | (noise % 2 ? 1 : noise % fraction + 1);
    const uint64_t keys[] = {noise & sign, 1, sign | 1, infinity, nan, infinity | sign, nan};
    return keys[run % PFX_COUNT(keys)];
}

pfx_slot pfx_keys_slot(pfx_attempt *attempt, const uint8_t *marks, pfx_type type) {
    pfx_slot slot;
    size_t bytes = pfx_type_bytes(type);
    char *keys = pfx_new_input(attempt, bytes, &slot);
    uint32_t run = pfx_choose(attempt, 'k', 7);
    for (size_t i = 0; keys && i < attempt->count; i++) {
        run += marks[i];
        uint64_t key = make_key(type, run, pfx_random(2, i));
        memcpy(keys + i * bytes, &key, bytes);
    }
    return slot;
}

pfx_slot pfx_picked_slot(pfx_attempt *attempt, pfx_slot from, const uint8_t *marks, bool wanted) {
    size_t bytes = from.shape.bytes;
    char *picked = pfx_arena_alloc(&attempt->arena, attempt->count * bytes);
    pfx_slot slot = {.shape = from.shape, .capacity = attempt->capacity, .after = picked};
    for (size_t i = 0; !attempt->arena.failed && i < attempt->count; i++)
        if (marks[i] == wanted)
            memcpy(picked + slot.after_count++ * bytes, (const char *)from.before + i * bytes,
                   bytes);
    return slot;
}

/* ---- Host arrays ---- */

static void *host_output(pfx_attempt *attempt, pfx_slot *slot) {
    size_t bytes = slot->shape.bytes;
    slot->received = bytes ? pfx_arena_alloc(&attempt->arena, slot->capacity * bytes) : NULL;
    if (slot->received)
        memset(slot->received, UNTOUCHED, slot->capacity * bytes);
    if (slot->received && slot->before)
        memcpy(slot->received, slot->before, slot->before_count * bytes);
    return slot->received;
}

static pfx_bytes host_table(pfx_slot slot) {
    return (pfx_bytes){slot.before, slot.before_count * slot.shape.bytes};
}

pfx_status pfx_trial_arrays(pfx_attempt *attempt, pfx_trial *trial, pfx_arrays *arrays) {
    pfx_slot *slots = trial->slots;
    *arrays = (pfx_arrays){
        .in = slots[PFX_ROLE_IN].before,
        .values_in = slots[PFX_ROLE_VALUES_IN].before,
        .flags = slots[PFX_ROLE_FLAGS].before,
        .keys_in = slots[PFX_ROLE_KEYS_IN].before,
        .offsets = slots[PFX_ROLE_OFFSETS].before,
        .segment_count = pfx_max(slots[PFX_ROLE_OFFSETS].before_count, 1) - 1,
        .edges = slots[PFX_ROLE_EDGES].before,
        .indices = slots[PFX_ROLE_INDICES].before,
        .outside = host_output(attempt, &slots[PFX_ROLE_OUTSIDE]),
        .out = host_output(attempt, &slots[PFX_ROLE_OUT]),
        .values_out = host_output(attempt, &slots[PFX_ROLE_VALUES_OUT]),
        .keys_out = host_output(attempt, &slots[PFX_ROLE_KEYS_OUT]),
        .rejected = host_output(attempt, &slots[PFX_ROLE_REJECTED]),
        .lengths = host_output(attempt, &slots[PFX_ROLE_LENGTHS]),
        .firsts_out = host_output(attempt, &slots[PFX_ROLE_FIRSTS_OUT]),
        .inverse_out = host_output(attempt, &slots[PFX_ROLE_INVERSE_OUT]),
        .offsets_out = host_output(attempt, &slots[PFX_ROLE_OFFSETS_OUT]),
        .count_out = host_output(attempt, &slots[PFX_ROLE_COUNT_OUT]),
        .total = host_output(attempt, &slots[PFX_ROLE_TOTAL]),
        .second_in = slots[PFX_ROLE_SECOND_IN].before,
        .second_values_in = slots[PFX_ROLE_SECOND_VALUES_IN].before,
        .second_count = slots[PFX_ROLE_SECOND_IN].before_count,
        .ranks_out = host_output(attempt, &slots[PFX_ROLE_RANKS_OUT]),
        .params = host_table(slots[PFX_ROLE_PARAMS]),
        .extra = {host_table(slots[PFX_ROLE_EXTRA_0]), host_table(slots[PFX_ROLE_EXTRA_1])},
    };
    return attempt->arena.failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

pfx_status pfx_judge_arrays(const pfx_trial *trial) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_slot *slot = &trial->slots[role];
        const unsigned char *received = slot->received;
        if (!received)
            continue;
        const char *name = pfx_role_name(role);
        PFX_TRY(pfx_compare_large(name, slot->shape, received, slot->after, slot->after_count));
        size_t bytes = slot->shape.bytes;
        for (size_t i = slot->after_count * bytes; i < slot->capacity * bytes; i++)
            if (received[i] != UNTOUCHED)
                return pfx_fail(PFX_ERROR_DRIVER, "a stray write at byte %zu of %s", i, name);
    }
    return PFX_SUCCESS;
}

pfx_status pfx_attempt_on_host(pfx_attempt *attempt, const pfx_primitive *primitive,
                               const void *desc, pfx_trial *trial) {
    pfx_arrays arrays;
    PFX_TRY(pfx_trial_arrays(attempt, trial, &arrays));
    pfx_host_call call = {primitive, desc, &arrays, attempt->count};
    PFX_TRY(pfx_call_on_host(attempt->checker->device, &call));
    return pfx_judge_arrays(trial);
}

pfx_status pfx_finish_attempt(pfx_attempt *attempt, const pfx_marked_spec *spec,
                              const pfx_primitive *primitive, const void *desc, pfx_trial *trial) {
    return attempt->plan ? pfx_run_attempt(attempt, spec, trial)
                         : pfx_attempt_on_host(attempt, primitive, desc, trial);
}
