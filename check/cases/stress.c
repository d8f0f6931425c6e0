/* What every primitive must bear: many lengths in one submission, an unruly GPU, a busy one, and
 * the largest length that it states. Last come a host array and a table of gigabytes. */
#include "check/cases/pattern.h"
#include "check/references/parallel.h"
#include "check/references/random.h"
#include "core/base/numbers.h"
#include "runtime/executor.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { GPU_CAPACITY = 3000017, SOFTWARE_CAPACITY = 20011 };

static uint64_t usual_capacity(const pfx_checker *checker) {
    return checker->on_hardware ? GPU_CAPACITY : SOFTWARE_CAPACITY;
}

static pfx_status run_pattern(pfx_checker *checker, const pfx_pattern *pattern, uint64_t capacity,
                              uint32_t rounds) {
    pfx_rig rig;
    pfx_status status = pfx_build_rig(checker, pattern, capacity, &rig);
    if (status.code == PFX_OK)
        status = pfx_run_rounds(&rig, rounds);
    pfx_release_rig(&rig);
    return pfx_during(status, "a capacity of %" PRIu64, capacity);
}

/* ---- Lengths ---- */

static pfx_status check_one_submission(pfx_checker *checker, const void *spec) {
    const pfx_pattern *pattern = spec;
    PFX_TRY(run_pattern(checker, pattern, usual_capacity(checker), 30));
    uint64_t compiled = pfx_pipelines_compiled(checker->device);
    for (uint64_t capacity = 1; capacity < 5000000; capacity = 3 * capacity + 1)
        PFX_TRY(pfx_plan_pattern(checker, pattern, capacity, &(pfx_plan *){NULL}));
    if (pfx_pipelines_compiled(checker->device) != compiled)
        return pfx_fail(PFX_ERROR_DRIVER, "another capacity was compiled for");
    return PFX_SUCCESS;
}

/* With tiny tiles, this many fill more than one row of the grid. */
static pfx_status check_unruly(pfx_checker *checker, const void *pattern) {
    return run_pattern(checker, pattern, 3001, 30);
}

static pfx_status check_largest(pfx_checker *checker, const void *pattern) {
    pfx_plan *plan;
    PFX_TRY(pfx_plan_pattern(checker, pattern, 1, &plan));
    uint64_t largest = pfx_plan_recipe(plan)->largest[0];
    pfx_status refusal = pfx_plan_pattern(checker, pattern, largest + 1, &plan);
    if (refusal.code != PFX_ERROR_LIMIT ||
        !strstr(refusal.message, pfx_format(&checker->arena, "%" PRIu64, largest)))
        return pfx_fail(PFX_ERROR_DRIVER, "one more than %" PRIu64 " elements gave \"%s\"", largest,
                        refusal.message);
    return run_pattern(checker, pattern, largest, 2);
}

/* ---- A busy GPU ---- */

typedef struct rival {
    pfx_checker checker;
    pfx_rig rig;
    atomic_bool stop;
    pfx_status status;
} rival;

static void *keep_busy(void *context) {
    rival *other = context;
    do
        other->status = pfx_run_rounds(&other->rig, 10);
    while (other->status.code == PFX_OK && !other->stop);
    return NULL;
}

static pfx_status run_beside(rival *other, pfx_checker *checker, const pfx_pattern *pattern) {
    const pfx_report *report = pfx_device_report(checker->device);
    PFX_TRY(pfx_open(&(pfx_open_desc){.backend = report->backend,
                                      .device = report->name,
                                      .options = checker->device->options},
                     &other->checker.device));
    PFX_TRY(
        pfx_build_rig(&other->checker, pfx_scan_patterns, usual_capacity(checker), &other->rig));
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_busy, other) != 0)
        return pfx_fail(PFX_ERROR_MEMORY, "could not start a thread");
    pfx_status status =
        run_pattern(checker, pattern, usual_capacity(checker), checker->on_hardware ? 10000 : 100);
    other->stop = true;
    pthread_join(thread, NULL);
    PFX_TRY(status);
    return pfx_during(other->status, "on the second device");
}

static pfx_status check_busy(pfx_checker *checker, const void *pattern) {
    rival other = {0};
    pfx_status status = run_beside(&other, checker, pattern);
    pfx_release_rig(&other.rig);
    pfx_release_checker(&other.checker);
    pfx_close(other.checker.device);
    return status;
}

/* ---- Host arrays that 32 bits cannot count ---- */

typedef struct long_array {
    uint32_t *words;
    atomic_size_t wrong;
} long_array;

static uint32_t sum_before(size_t index) {
    return (uint32_t)(pfx_random(0, index) - pfx_random(0, 0));
}

static void make_piece(const pfx_piece *piece) {
    long_array *array = piece->context;
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        array->words[i] = sum_before(i + 1) - sum_before(i);
}

static void judge_piece(const pfx_piece *piece) {
    long_array *array = piece->context;
    size_t wrong = 0;
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        wrong += array->words[i] != sum_before(i);
    array->wrong += wrong;
}

static pfx_status fold_long_array(pfx_device *device, long_array *array, size_t count) {
    pfx_in_parallel(count, make_piece, array);
    uint32_t sum = 0;
    PFX_TRY(pfx_reduce(device, &(pfx_reduce_desc){0}, array->words, &sum, count));
    if (sum != sum_before(count))
        return pfx_fail(PFX_ERROR_DRIVER, "the sum is %u, not %u", sum, sum_before(count));
    PFX_TRY(pfx_scan(device, &(pfx_scan_desc){.exclusive = true, .in_place = true}, array->words,
                     array->words, count));
    pfx_in_parallel(count, judge_piece, array);
    if (array->wrong)
        return pfx_fail(PFX_ERROR_DRIVER, "%zu sums of the scan are wrong", (size_t)array->wrong);
    return PFX_SUCCESS;
}

static pfx_status check_long_array(pfx_checker *checker, const void *unused) {
    (void)unused;
    uint64_t count = (checker->on_hardware ? UINT64_C(1) << 32 : 0) + 3000017;
    if (count > SIZE_MAX)
        return PFX_NO_MEMORY;
    long_array array = {.words = calloc(count, sizeof *array.words)};
    pfx_status status =
        array.words ? fold_long_array(checker->device, &array, count) : PFX_NO_MEMORY;
    free(array.words);
    return pfx_during(status, "%" PRIu64 " elements", count);
}

/* ---- A table whose size in bytes is not a positive i32 ---- */

/* Indices are clamped to the length that the driver reports, so that length must be right. */
static pfx_status check_long_table(pfx_checker *checker, const void *unused) {
    (void)unused;
    static const char wgsl[] = "alias T = u32;\n"
                               "var<storage> table: array<u32>;\n"
                               "fn lift(item: u32, index: u32) -> T { return table[item]; }\n"
                               "fn identity() -> T { return 0u; }\n"
                               "fn combine(left: T, right: T) -> T { return left + right; }\n";
    uint64_t limit = pfx_device_report(checker->device)->granted.limits.binding_bytes;
    uint32_t length = pfx_min(checker->on_hardware ? UINT64_C(3) << 30 : 1 << 20, limit) / 4;
    uint32_t *table = calloc(length, sizeof *table);
    if (!table)
        return PFX_NO_MEMORY;
    uint32_t items[] = {0, length / 2, length - 1}, sum = 0;
    for (size_t i = 0; i < PFX_COUNT(items); i++)
        table[items[i]] = 1U << i;
    pfx_arrays arrays = {.in = items, .out = &sum, .extra = {{table, length * sizeof *table}}};
    pfx_status status = pfx_reduce_arrays(checker->device, &(pfx_reduce_desc){.wgsl = wgsl},
                                          &arrays, PFX_COUNT(items));
    free(table);
    PFX_TRY(status);
    return sum == 7 ? PFX_SUCCESS : pfx_fail(PFX_ERROR_DRIVER, "the sum is %u, not 7", sum);
}

/* ---- The cases ---- */

#define UNRULY                                                                                     \
    PFX_TINY_TILES                                                                                 \
    ",tree.threads=16,tree.words=4,sort.words=2,sort.histogram_words=2,grid.limit=16,"             \
    "look_back.polls=2,look_back.withhold=3,look_back.persistent_bytes=2048,sort.scramble=3,"      \
    "thread.scramble=1"

static void add(pfx_case_list *list, const char *topic, pfx_case check) {
    check.spec_bytes = sizeof(pfx_pattern);
    for (const pfx_pattern *pattern = NULL; (pattern = pfx_next_pattern(pattern));) {
        check.spec = pattern;
        if (pattern->looks_back || check.run != check_busy)
            pfx_add_case(list, check, "%s/%s", topic, pattern->name);
    }
}

void pfx_add_stress_cases(pfx_case_list *list) {
    pfx_scope one = PFX_SCOPE_ONE_DEVICE, asked = PFX_SCOPE_STRESS;
    add(list, "patterns/one-submission", (pfx_case){.run = check_one_submission, .scope = one});
    add(list, "patterns/unruly", (pfx_case){.run = check_unruly, .scope = one, .tuning = UNRULY});
    add(list, "stress/busy", (pfx_case){.run = check_busy, .scope = asked});
    add(list, "stress/largest", (pfx_case){.run = check_largest, .scope = asked});
    pfx_add_case(list, (pfx_case){.run = check_long_array, .scope = asked}, "stress/host");
    pfx_add_case(list, (pfx_case){.run = check_long_table, .scope = asked}, "stress/table");
}
