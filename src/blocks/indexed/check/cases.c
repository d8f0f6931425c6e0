/* Gather and scatter. Their references are the loops in `attempt_moves`. */
#include "check/cases/random.h"
#include "check/references/random.h"
#include "core/base/numbers.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

typedef enum move { GATHER, SCATTER, SCATTER_UNIQUE, MOVES } move;

typedef struct moves_spec {
    pfx_marked_spec marked;
    move move;
    uint32_t bytes;
} moves_spec;

enum { SPARSEST = 11 }; /* A table may be so many times the count. */

#define DESCRIBED(spec)                                                                            \
    .element_bytes = (spec)->bytes, .table_capacity = (spec)->marked.longest + 64

static pfx_status plan_moves(pfx_checker *checker, const void *moves, pfx_plan **plan) {
    const moves_spec *spec = moves;
    if (spec->move == GATHER)
        return pfx_plan_marked(checker, moves, &pfx_gather_declaration,
                               &(pfx_gather_desc){DESCRIBED(spec)}, plan);
    pfx_scatter_desc desc = {DESCRIBED(spec), .unique_indices = spec->move == SCATTER_UNIQUE};
    return pfx_plan_marked(checker, moves, &pfx_scatter_declaration, &desc, plan);
}

/* Buffers have whole words, so on the GPU a table of narrow elements does too. */
static uint32_t choose_table(const pfx_attempt *a, const moves_spec *spec) {
    const uint32_t lengths[] = {a->count, a->count + 3, SPARSEST * a->count, a->count / 5 + 1, 1,
                                0};
    uint32_t length = lengths[pfx_choose(a, 't', spec->move == SCATTER_UNIQUE ? 3 : 6)];
    length = pfx_min(length, spec->marked.longest + 3);
    return a->plan && spec->bytes % 4 ? pfx_round_up(length, 4) : length;
}

/* In a third of the attempts some are past the table, by one or by all that a u32 allows. */
static void make_indices(const pfx_attempt *a, const moves_spec *spec, uint32_t table,
                         uint32_t *indices) {
    const uint32_t bad[] = {table, UINT32_MAX, 0x80000000U, UINT32_MAX / spec->bytes + 1 + table};
    bool has_bad = pfx_choose(a, 'b', 3) == 0;
    for (uint32_t i = 0; i < a->count; i++) {
        uint64_t random = pfx_random(a->seed, a->mean_length ? i : 0);
        indices[i] =
            (spec->move == SCATTER_UNIQUE ? i * UINT64_C(2654435761) : random) % pfx_max(table, 1);
        if (has_bad && pfx_random(3, i) % pfx_max(a->mean_length, 1) == 0)
            indices[i] = bad[i % PFX_COUNT(bad)];
    }
}

static char *random_bytes(pfx_attempt *a, uint64_t seed, size_t size) {
    char *bytes = pfx_arena_alloc(&a->arena, size + sizeof(uint64_t));
    for (size_t i = 0; bytes && i < size; i += sizeof(uint64_t))
        memcpy(bytes + i, &(uint64_t){pfx_random(seed, i)}, sizeof(uint64_t));
    return bytes;
}

static pfx_status run_on_host(pfx_attempt *a, const moves_spec *spec, pfx_trial *trial,
                              uint32_t table, bool has_bad) {
    pfx_arrays arrays;
    PFX_TRY(pfx_trial_arrays(a, trial, &arrays));
    arrays.table_count = table;
    pfx_device *device = a->checker->device;
    pfx_scatter_desc desc = {DESCRIBED(spec), .unique_indices = spec->move == SCATTER_UNIQUE};
    pfx_status status =
        spec->move == GATHER
            ? pfx_gather_arrays(device, &(pfx_gather_desc){DESCRIBED(spec)}, &arrays, a->count)
            : pfx_scatter_arrays(device, &desc, &arrays, a->count);
    if (!has_bad)
        return status.code == PFX_OK ? pfx_judge_arrays(trial) : status;
    if (status.code != PFX_ERROR_ARGUMENT || !strstr(status.message, "out of range"))
        return pfx_fail(PFX_ERROR_DRIVER, "a bad index gave \"%.400s\"", status.message);
    return PFX_SUCCESS;
}

static pfx_status attempt_moves(pfx_attempt *a, const void *moves) {
    const moves_spec *spec = moves;
    const pfx_footprint shape = {.bytes = spec->bytes};
    size_t bytes = spec->bytes;
    uint32_t table = choose_table(a, spec);
    uint32_t in_count = spec->move == GATHER ? table : a->count;
    uint32_t out_count = spec->move == GATHER ? a->count : table;

    pfx_trial trial = {0};
    pfx_slot *slots = trial.slots;
    uint32_t *indices = (void *)pfx_new_input(a, 4, &slots[PFX_ROLE_INDICES]);
    char *in = random_bytes(a, 1, in_count * bytes),
         *before = random_bytes(a, 2, out_count * bytes);
    char *after = random_bytes(a, 2, out_count * bytes);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    make_indices(a, spec, table, indices);
    uint32_t status = a->gpu_count && *a->gpu_count > a->capacity ? PFX_STATUS_COUNT_CLAMPED : 0;
    for (size_t i = 0; i < a->count; i++) {
        if (indices[i] >= table)
            status |= PFX_STATUS_OUT_OF_RANGE;
        else if (spec->move == GATHER)
            memcpy(after + i * bytes, in + indices[i] * bytes, bytes);
        else
            memcpy(after + indices[i] * bytes, in + i * bytes, bytes);
    }

    slots[PFX_ROLE_IN] = pfx_input_slot(shape, in, in_count);
    slots[PFX_ROLE_OUT] = pfx_output_slot(shape, after, out_count);
    slots[PFX_ROLE_OUT].before = before;
    slots[PFX_ROLE_OUT].before_count = out_count;
    slots[spec->move == GATHER ? PFX_ROLE_OUT : PFX_ROLE_IN].capacity = a->capacity;
    if (!a->plan)
        return run_on_host(a, spec, &trial, table, status != 0);
    if (pfx_choose(a, 'w', 4) || a->gpu_count)
        slots[PFX_ROLE_STATUS] = pfx_output_slot(word, &status, 1);
    return pfx_during(pfx_run_attempt(a, &spec->marked, &trial), "a table of %u", table);
}

/* ---- The cases ---- */

pfx_status pfx_check_random_moves(pfx_checker *checker, pfx_dice *dice) {
    static const uint32_t sizes[] = {1, 2, 3, 4, 6, 8, 12, 16, 48, 100, 255, 256};
    moves_spec spec = {.marked = {.plan = plan_moves, .attempt = attempt_moves}};
    spec.marked.packed = pfx_roll(dice, 2);
    spec.move = pfx_roll(dice, MOVES);
    spec.bytes = sizes[pfx_roll(dice, PFX_COUNT(sizes))];
    spec.marked.longest = pfx_roll_capacity(dice, checker) / pfx_divide_up(spec.bytes, 16) + 1;
    return pfx_roll_attempts(dice, checker, &spec.marked);
}

static void add_moves(pfx_case_list *list, pfx_case check, const char *topic, move how,
                      uint32_t bytes, uint32_t longest) {
    static const char *const names[] = {"gather", "scatter", "scatter/unique"};
    moves_spec spec = {{plan_moves, attempt_moves, longest, strstr(topic, "packed")}, how, bytes};
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "%s/%u-bytes/%s", names[how], bytes, topic);
}

void pfx_add_moves_cases(pfx_case_list *list) {
    pfx_case check = {.run = pfx_check_marked_lengths};
    add_moves(list, check, "lengths", GATHER, 4, 3001);

    check.scope = PFX_SCOPE_ONE_DEVICE;
    add_moves(list, check, "lengths", SCATTER, 48, 1001);
    add_moves(list, check, "lengths", GATHER, 256, 301);
    add_moves(list, check, "lengths", GATHER, 2, 1001);
    check.tuning = "indexed.threads=16,indexed.loads=2,grid.limit=16,indexed.window_bytes=900";
    add_moves(list, check, "small-grid/packed", GATHER, 3, 2001);
    add_moves(list, check, "small-grid/packed", SCATTER, 1, 2001);
    add_moves(list, check, "small-grid/packed", SCATTER_UNIQUE, 6, 1001);

    check = (pfx_case){.run = pfx_check_marked_on_host, .scope = PFX_SCOPE_ONE_DEVICE};
    add_moves(list, check, "host", GATHER, 2, 5003);
    add_moves(list, check, "host", SCATTER, 1, 5003);

    check = (pfx_case){.run = pfx_check_marked_longest, .scope = PFX_SCOPE_HARDWARE};
    for (move how = GATHER; how < MOVES; how++) {
        add_moves(list, check, "longest", how, 4, 12000017);
        add_moves(list, check, "longest", how, 16, 3000017);
    }
}
