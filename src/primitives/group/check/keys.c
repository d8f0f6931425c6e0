#include "primitives/group/check/keys.h"

#include "check/references/random.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"
#include "primitives/sort/check/reference.h"

#include <string.h>

/* Uniform, all equal, Zipf-like, sorted, periodic, or only at the two ends. */
static uint32_t spread(const pfx_attempt *a, uint32_t index, uint32_t bound) {
    uint64_t luck = pfx_random(a->seed, index);
    const uint64_t ways[] = {luck % bound,
                             pfx_choose(a, 'q', bound),
                             luck % bound >> (luck >> 40) % (pfx_log2(bound) + 1),
                             (uint64_t)index * bound / a->count,
                             index % bound,
                             luck % 2 * (bound - 1)};
    return ways[pfx_choose(a, 'd', PFX_COUNT(ways))];
}

/* Just past the bound, all ones, or a fair key with a high bit that a sort of few bits ignores. */
static uint64_t make_stray(uint64_t key, uint32_t groups, uint32_t bits, uint64_t luck) {
    const uint64_t ways[] = {groups, UINT64_MAX, key | UINT64_C(1) << (bits - 1),
                             key | UINT64_C(1) << bits / 2};
    return ways[luck % PFX_COUNT(ways)] & UINT64_MAX >> (64 - bits);
}

pfx_status pfx_make_bounded_keys(pfx_attempt *a, pfx_type type, uint32_t groups,
                                 pfx_grouped_keys *made) {
    size_t bytes = pfx_type_bytes(type);
    *made = (pfx_grouped_keys){.groups = groups,
                               .order = pfx_arena_alloc(&a->arena, a->count * sizeof(uint32_t)),
                               .offsets = pfx_arena_alloc(&a->arena, (groups + 3ULL) * 4)};
    uint32_t *numbers = pfx_arena_alloc(&a->arena, a->count * sizeof *numbers);
    char *keys = pfx_new_input(a, bytes, &made->keys);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    uint64_t largest = UINT64_MAX >> (64 - 8 * bytes + pfx_type_is_signed(type));
    bool has_strays = pfx_choose(a, 'y', 3) == 0;
    for (uint32_t i = 0; i < a->count; i++) {
        uint64_t key = spread(a, i, pfx_min(groups - 1, largest) + 1);
        uint64_t luck = pfx_random(~a->seed, i);
        if (has_strays && luck % 5 == 0)
            key = make_stray(key, groups, 8 * bytes, luck / 5);
        memcpy(keys + i * bytes, &key, bytes);
        numbers[i] = key > largest ? groups : pfx_min(key, groups);
        made->offsets[numbers[i] + 2]++;
    }
    /* A counting sort, which leaves each group's end where the next one's start belongs. */
    for (uint32_t group = 0; group <= groups; group++)
        made->offsets[group + 2] += made->offsets[group + 1];
    for (uint32_t i = 0; i < a->count; i++)
        made->order[made->offsets[numbers[i] + 1]++] = i;
    return PFX_SUCCESS;
}

static bool are_equal(pfx_type type, const char *left, const char *right) {
    size_t bytes = pfx_type_bytes(type);
    uint64_t a = 0, b = 0, magnitude = UINT64_MAX >> (65 - 8 * bytes);
    uint64_t infinity = pfx_infinity_bits(type);
    memcpy(&a, left, bytes);
    memcpy(&b, right, bytes);
    return a == b || (infinity && (((a | b) & magnitude) == 0 ||
                                   pfx_min(a & magnitude, b & magnitude) > infinity));
}

pfx_status pfx_make_any_keys(pfx_attempt *a, pfx_type type, pfx_grouped_keys *made) {
    size_t bytes = pfx_type_bytes(type);
    uint8_t *marks = pfx_make_marks(a);
    *made = (pfx_grouped_keys){.order = pfx_arena_alloc(&a->arena, a->count * sizeof(uint32_t)),
                               .offsets = pfx_arena_alloc(&a->arena, (a->count + 1ULL) * 4)};
    if (marks)
        made->keys = pfx_keys_slot(a, marks, type);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    char *keys = (char *)made->keys.before;
    for (uint32_t i = 0; a->mean_length && i < a->count; i++) {
        uint64_t luck = pfx_random(a->seed, i);
        uint64_t key = pfx_random(3, luck / 8 % (a->count / a->mean_length + 1));
        if (luck % 8)
            memcpy(keys + i * bytes, &key, bytes);
    }
    PFX_TRY(pfx_reference_sort(&(pfx_sort_desc){.key = type}, keys, a->count, made->order));
    const uint32_t *order = made->order;
    for (uint32_t i = 0; i < a->count; i++)
        if (i == 0 || !are_equal(type, keys + order[i - 1] * bytes, keys + order[i] * bytes))
            made->offsets[made->groups++] = i;
    made->offsets[made->groups] = a->count;
    return PFX_SUCCESS;
}

pfx_slot pfx_distinct_keys_slot(pfx_attempt *a, const pfx_grouped_keys *made) {
    size_t bytes = made->keys.shape.bytes;
    char *distinct = pfx_arena_alloc(&a->arena, made->groups * bytes);
    for (uint32_t i = 0; distinct && i < made->groups; i++)
        memcpy(distinct + i * bytes,
               (const char *)made->keys.before + made->order[made->offsets[i]] * bytes, bytes);
    pfx_slot slot = pfx_output_slot(made->keys.shape, distinct, made->groups);
    slot.capacity = a->capacity;
    return slot;
}

void pfx_expect_strays(pfx_attempt *a, const pfx_grouped_keys *made, pfx_trial *trial) {
    uint32_t *status = pfx_arena_alloc(&a->arena, sizeof *status);
    if (!status || !a->plan || (!a->gpu_count && pfx_choose(a, 'u', 4) == 0))
        return;
    *status = (made->offsets[made->groups] < a->count ? PFX_STATUS_OUT_OF_RANGE : 0) |
              (a->gpu_count && *a->gpu_count > a->count ? PFX_STATUS_COUNT_CLAMPED : 0);
    trial->slots[PFX_ROLE_STATUS] = pfx_output_slot((pfx_footprint){.bytes = 4}, status, 1);
}
