#include "blocks/selection/check/ranking.h"
#include "check/cases/random.h"
#include "core/base/numbers.h"
#include "core/wgsl/types.h"

#include <string.h>

static const pfx_footprint word = {.bytes = 4};

/* A `length` of 0 is a flat array of `outer` keys. */
typedef struct shape {
    uint32_t k, outer, length, inner;
} shape;

typedef struct top_k_spec {
    pfx_top_k_desc desc;
    const shape *shapes; /* Up to one without `outer`. */
    bool on_host;
} top_k_spec;

/* ---- The reference ---- */

typedef struct results {
    char *keys;
    uint32_t *indices, *counts;
    uint32_t size, lines;
} results;

/* Sorts a copy of the line that starts at `start`. */
static pfx_status expect_line(pfx_attempt *a, const pfx_top_k_desc *desc, const char *keys,
                              uint64_t start, results *all) {
    size_t bytes = pfx_type_bytes(desc->key), inner = pfx_max(desc->inner, 1);
    uint32_t longest = desc->length ? desc->length : UINT32_MAX, ranked;
    uint32_t length = pfx_min(pfx_divide_up(a->count - start, inner), longest);
    char *line = pfx_arena_alloc(&a->arena, length * bytes);
    uint32_t *order = pfx_arena_alloc(&a->arena, length * sizeof *order);
    if (a->arena.failed)
        return PFX_NO_MEMORY;
    for (size_t i = 0; i < length; i++)
        memcpy(line + i * bytes, keys + (start + i * inner) * bytes, bytes);
    pfx_ranking how = {desc->key, !desc->smallest, desc->skip_nans};
    PFX_TRY(pfx_reference_ranking(how, line, length, order, &ranked));

    for (size_t rank = 0; rank < pfx_min(desc->k, length); rank++, all->size++) {
        size_t at = (all->lines / inner * desc->k + rank) * inner + all->lines % inner;
        memcpy(all->keys + at * bytes, line + order[rank] * bytes, bytes);
        all->indices[at] = order[rank];
    }
    all->counts[all->lines++] = pfx_min(desc->k, ranked);
    return PFX_SUCCESS;
}

static pfx_status expect(pfx_attempt *a, const pfx_top_k_desc *desc, const char *keys,
                         results *all) {
    *all = (results){pfx_arena_alloc(&a->arena, (size_t)a->count * pfx_type_bytes(desc->key)),
                     pfx_arena_alloc(&a->arena, a->count * sizeof(uint32_t)),
                     .counts = pfx_arena_alloc(&a->arena, (a->count + 1) * sizeof(uint32_t))};
    if (desc->length == 0)
        return expect_line(a, desc, keys, 0, all);
    uint64_t inner = pfx_max(desc->inner, 1);
    for (uint64_t block = 0; block < a->count; block += desc->length * inner)
        for (uint64_t start = block; start < pfx_min(block + inner, a->count); start++)
            PFX_TRY(expect_line(a, desc, keys, start, all));
    return PFX_SUCCESS;
}

/* ---- Attempts ---- */

static pfx_slot result_slot(pfx_footprint element, const void *expected, uint32_t count,
                            uint64_t capacity) {
    pfx_slot slot = pfx_output_slot(element, expected, count);
    slot.capacity = capacity;
    return slot;
}

static pfx_status attempt_top_k(pfx_attempt *a, const pfx_top_k_desc *desc, pfx_spread spread) {
    pfx_trial trial = {.slots = {[PFX_ROLE_IN] = pfx_spread_slot(a, desc->key, spread)}};
    pfx_slot *slots = trial.slots;
    results all;
    PFX_TRY(expect(a, desc, slots[PFX_ROLE_IN].before, &all));

    uint64_t inner = pfx_max(desc->inner, 1);
    uint64_t lines = desc->length ? pfx_divide_up(a->capacity, desc->length * inner) * inner : 1;
    uint64_t room = lines * pfx_min(desc->k, a->capacity + desc->length);
    uint32_t left_out = pfx_choose(a, 'o', 8);
    if (left_out != 0)
        slots[PFX_ROLE_OUT] = result_slot(slots[PFX_ROLE_IN].shape, all.keys, all.size, room);
    if (left_out != 1)
        slots[PFX_ROLE_VALUES_OUT] = result_slot(word, all.indices, all.size, room);
    if (left_out != 2)
        slots[PFX_ROLE_COUNT_OUT] = result_slot(word, all.counts, all.lines, lines);
    pfx_marked_spec marked = {.packed = desc->any_offset};
    return pfx_finish_attempt(a, &marked, &pfx_top_k_declaration, desc, &trial);
}

static pfx_status try_top_k(pfx_attempt *a, const pfx_top_k_desc *desc, pfx_spread spread,
                            uint32_t count, uint32_t capacity) {
    a->seed++;
    a->capacity = capacity;
    a->count = pfx_min(count, capacity);
    pfx_status status = attempt_top_k(a, desc, spread);
    pfx_arena_release(&a->arena);
    return pfx_during(status, "top %u of %u %s keys%s, length %u, inner %u, spread %u, attempt %u",
                      desc->k, count, pfx_type_name(desc->key),
                      a->gpu_count ? " by the GPU's count" : "", desc->length, desc->inner, spread,
                      (uint32_t)a->seed);
}

static pfx_status plan_shape(pfx_attempt *a, pfx_top_k_desc *desc, shape chosen, bool on_host) {
    desc->k = chosen.k;
    desc->length = chosen.length;
    desc->inner = chosen.inner;
    desc->capacity = chosen.outer * pfx_max(chosen.length, 1) * pfx_max(chosen.inner, 1);
    return on_host ? PFX_SUCCESS
                   : pfx_check_plan(a->checker, &pfx_top_k_declaration, desc, &a->plan);
}

/* Every spread of keys fills a small shape, and a large one gets a few. Then come shorter counts.
 */
static pfx_status check_shapes(pfx_checker *checker, const void *top_k) {
    const top_k_spec *spec = top_k;
    pfx_attempt a = {.checker = checker};
    pfx_top_k_desc desc = spec->desc;
    for (const shape *chosen = spec->shapes; chosen->outer; chosen++) {
        PFX_TRY(plan_shape(&a, &desc, *chosen, spec->on_host));
        uint32_t all = desc.capacity, step = all > 50000 ? 4 : 1;
        for (uint32_t spread = a.seed % step; spread < PFX_SPREADS; spread += step)
            PFX_TRY(try_top_k(&a, &desc, spread, all, all));
        const uint32_t counts[] = {0, 1, 10, all / 7, all - 1, all + 1};
        for (size_t i = 0; i < PFX_COUNT(counts) - (step > 1 ? 2 : 0); i++) {
            a.gpu_count = a.plan && (counts[i] > all || a.seed % 2) ? &counts[i] : NULL;
            PFX_TRY(try_top_k(&a, &desc, a.seed % PFX_SPREADS, counts[i], all));
        }
        a.gpu_count = NULL;
    }
    return PFX_SUCCESS;
}

pfx_status pfx_check_random_top_k(pfx_checker *checker, pfx_dice *dice) {
    pfx_attempt a = {.checker = checker, .seed = pfx_roll(dice, UINT32_MAX)};
    pfx_top_k_desc desc = {.key = PFX_U32 + pfx_roll(dice, PFX_BF16)};
    desc.smallest = pfx_roll(dice, 2);
    desc.skip_nans = pfx_roll(dice, 2);
    desc.any_offset = desc.shared_buffer = pfx_roll(dice, 2);
    bool has_axis = pfx_roll(dice, 3);
    /* A software device is slow to compile the sort that a larger k needs. */
    uint32_t most = pfx_roll(dice, 4) && !checker->on_hardware ? 200 : UINT32_MAX;
    for (int i = 0; i < PFX_ROLLED_JOBS; i++) {
        shape chosen = {.outer = pfx_max(pfx_roll_capacity(dice, checker), 1)};
        if (has_axis) {
            chosen.inner = pfx_roll(dice, 2) ? 1 + pfx_roll_length(dice, 40) : 1;
            chosen.length = 1 + pfx_roll_length(dice, chosen.outer / chosen.inner);
            chosen.outer = pfx_max(chosen.outer / chosen.inner / chosen.length, 1);
        }
        chosen.k =
            pfx_roll_length(dice, pfx_min(has_axis ? chosen.length : chosen.outer + 5, most));
        PFX_TRY(plan_shape(&a, &desc, chosen, false));
        pfx_job_shape job = pfx_roll_job(dice, desc.capacity);
        a.gpu_count = job.gpu_count ? &job.count : NULL;
        PFX_TRY(try_top_k(&a, &desc, pfx_roll(dice, PFX_SPREADS), job.count, job.capacity));
        a.gpu_count = NULL;
        PFX_TRY(try_top_k(&a, &desc, pfx_roll(dice, PFX_SPREADS), desc.capacity, desc.capacity));
    }
    return PFX_SUCCESS;
}

/* Lines of no length still have their counts. */
static pfx_status check_edges(pfx_checker *checker, const void *unused) {
    (void)unused;
    static const uint32_t zeros[300];
    pfx_top_k_desc desc = {PFX_F32, .outer = 100, .inner = 3};
    pfx_trial trial = {.slots = {[PFX_ROLE_COUNT_OUT] = pfx_output_slot(word, zeros, 300)}};
    PFX_TRY(pfx_check_plan(checker, &pfx_top_k_declaration, &desc, &trial.plan));
    PFX_TRY(pfx_run_trial(checker, &trial));

    desc.k = 1;
    PFX_TRY(pfx_check_refusal(checker, &pfx_top_k_declaration, &desc, "a length of only 0"));
    desc = (pfx_top_k_desc){.key = 99};
    return pfx_check_refusal(checker, &pfx_top_k_declaration, &desc, "not a pfx_type");
}

/* ---- The cases ---- */

/* With a software device's tuning, these reach both kernels and each number of levels, */
static const shape picked[] = {{0, 100, 0, 0},   {1, 3001, 0, 0},
                               {8, 20001, 0, 0}, {30, 9001, 0, 0},
                               {70, 9001, 0, 0}, {200, 1501, 0, 0},
                               {2, 37, 2, 1},    {0, 3, 5, 1},
                               {5, 21, 101, 1},  {3, 3, 2101, 1},
                               {33, 2, 33, 1},   {4, 2, 45, 7},
                               {9, 2, 901, 3},   {0}};

/* and these the sort, which is slow to compile, with and without sifting. */
static const shape sorted[] = {
    {2051, 3001, 0, 0}, {700, 700, 0, 0}, {300, 12001, 0, 0}, {260, 2, 301, 2}, {0}};

static const shape many_rows[] = {{1, 65537, 2, 1}, {0}};
static const shape on_host[] = {{7, 2001, 0, 0}, {3, 4, 50, 3}, {0}};
static const shape full_size[] = {{1, 600011, 0, 0},    {50, 151936, 0, 0},
                                  {1024, 600011, 0, 0}, {2051, 600011, 0, 0},
                                  {9000, 300007, 0, 0}, {50, 8, 50257, 1},
                                  {8, 4099, 256, 1},    {64, 99, 4096, 1},
                                  {2051, 5, 54822, 1},  {300, 40, 300, 1},
                                  {5000, 3, 20011, 2},  {20, 2, 40001, 5},
                                  {3, 5, 100, 1001},    {0}};

static void add_top_k(pfx_case_list *list, pfx_case check, const char *topic, top_k_spec spec) {
    check.run = check_shapes;
    check.spec = &spec;
    check.spec_bytes = sizeof spec;
    pfx_add_case(list, check, "top_k/%s/%s", pfx_type_name(spec.desc.key), topic);
}

void pfx_add_top_k_cases(pfx_case_list *list) {
    pfx_case check = {0};
    add_top_k(list, check, "shapes", (top_k_spec){{PFX_F32, .skip_nans = true}, .shapes = picked});

    check.scope = PFX_SCOPE_ONE_DEVICE;
    pfx_add_case(list, (pfx_case){.scope = check.scope, .run = check_edges}, "top_k/f32/edges");
    add_top_k(list, check, "host", (top_k_spec){{.key = PFX_F32}, on_host, true});
    add_top_k(list, check, "sorted", (top_k_spec){{PFX_F32, .skip_nans = true}, .shapes = sorted});
    add_top_k(list, check, "many-rows", (top_k_spec){{.key = PFX_F32}, .shapes = many_rows});
    add_top_k(list, check, "smallest", (top_k_spec){{PFX_I64, .smallest = true}, .shapes = picked});
    check.tuning = "grid.limit=64";
    add_top_k(
        list, check, "packed",
        (top_k_spec){{PFX_BF16, .any_offset = true, .shared_buffer = true}, .shapes = picked});

    check = (pfx_case){.scope = PFX_SCOPE_HARDWARE};
    const pfx_top_k_desc descs[] = {
        {.key = PFX_F32},
        {PFX_BF16, .skip_nans = true, .any_offset = true, .shared_buffer = true},
        {PFX_U8, .smallest = true},
        {PFX_F64, .smallest = true, .skip_nans = true}};
    for (size_t i = 0; i < PFX_COUNT(descs); i++)
        add_top_k(list, check, "full-size", (top_k_spec){descs[i], .shapes = full_size});
}
