/* Fails the Nth host allocation, and the Nth call of an executor, for every N, in every primitive
 * on every back end. The library here is a copy whose allocator has been renamed. The executors'
 * insides are failed by test_vulkan_faults.c and test_webgpu_faults.c.
 *
 *   test_faults [vulkan|webgpu [FILTER]]
 */
#include "check/cases/pattern.h"
#include "check/filter.h"
#include "rationed_memory.h"
#include "runtime/host/host.h"

enum { COUNT = 300, SEGMENTS = 5, WORDS = 4 * COUNT };

static const char *filter = "scan-paths,unique"; /* Of patterns. */

/* ---- An executor that fails ---- */

static const pfx_executor *real;
static pfx_code failure;

#define FALLIBLE(name, parameters, arguments)                                                      \
    static pfx_status fallible_##name parameters {                                                 \
        return fault_strikes() ? pfx_fail(failure, "an injected fault") : real->name arguments;    \
    }
/* clang-format off */
FALLIBLE(create_buffer, (pfx_device *a, pfx_buffer_use b, const pfx_buffer_spec *c, pfx_buffer **d),
         (a, b, c, d))
FALLIBLE(create_bind_groups, (const pfx_job *a, pfx_bind_groups **b), (a, b))
FALLIBLE(create_pipeline, (pfx_device *a, const pfx_kernel *b, pfx_pipeline **c), (a, b, c))
FALLIBLE(map, (pfx_buffer *a, uint64_t b, void **c), (a, b, c))
FALLIBLE(submit, (pfx_device *a, const pfx_queue_step *b, size_t c), (a, b, c))
/* clang-format on */

static void make_fallible(pfx_device *gpu) {
    static pfx_executor fallible;
    real = gpu->executor;
    fallible = *real;
    fallible.create_buffer = fallible_create_buffer;
    fallible.create_bind_groups = fallible_create_bind_groups;
    fallible.create_pipeline = fallible_create_pipeline;
    fallible.map = fallible_map;
    fallible.submit = fallible_submit;
    gpu->executor = &fallible;
}

/* ---- Calls on host arrays ---- */

typedef struct memory {
    uint32_t in[WORDS], marks[COUNT], offsets[SEGMENTS + 1];
    uint32_t indices[COUNT]; /* Rising, so that a promise of unique or sorted ones holds. */
    struct {
        uint32_t values[WORDS], count;
    } other;
} memory;

static memory inputs(void) {
    memory made = {.offsets = {0, 7, 7, 100, 290, COUNT}};
    for (uint32_t i = 0; i < WORDS; i++)
        made.in[i] = i * 2654435761U;
    for (uint32_t i = 0; i < COUNT; i++) {
        made.marks[i] = made.in[i] % 3;
        made.indices[i] = i;
    }
    return made;
}

static void *if_used(const pfx_pattern *pattern, pfx_role role, void *array) {
    for (size_t i = 0; i < PFX_PATTERN_ARRAYS; i++)
        if (pattern->arrays[i].role == role)
            return array;
    return NULL;
}

/* A grouping takes no key past its bound. */
static uint32_t *input_of(const pfx_pattern *pattern, memory *m) {
    bool groups = if_used(pattern, PFX_ROLE_OFFSETS_OUT, m);
    return if_used(pattern, PFX_ROLE_IN, groups ? m->indices : m->in);
}

/* `out` is `in`, which has the most to lose. Reduce and scan go in three pieces. */
static pfx_status call(pfx_device *gpu, const pfx_pattern *pattern, memory *m) {
    const pfx_primitive *primitive = pattern->primitive;
    pfx_arrays arrays = {
        .in = input_of(pattern, m),
        .out = if_used(pattern, PFX_ROLE_OUT, m->in),
        .offsets_out = if_used(pattern, PFX_ROLE_OFFSETS_OUT, m->other.values),
        .values_in = if_used(pattern, PFX_ROLE_VALUES_IN, m->marks),
        .indices = if_used(pattern, PFX_ROLE_INDICES, m->indices),
        .table_count = COUNT,
        .events = if_used(pattern, PFX_ROLE_EVENTS, m->marks),
        .flags = if_used(pattern, PFX_ROLE_FLAGS, m->marks),
        .keys_in = if_used(pattern, PFX_ROLE_KEYS_IN, m->marks),
        .offsets = if_used(pattern, PFX_ROLE_OFFSETS, m->offsets),
        .values_out = if_used(pattern, PFX_ROLE_VALUES_OUT, m->other.values),
        .total = if_used(pattern, PFX_ROLE_TOTAL, m->other.values),
        .count_out = if_used(pattern, PFX_ROLE_COUNT_OUT, &m->other.count),
    };
    arrays.segment_count = arrays.offsets ? SEGMENTS : 0;
    PFX_TRY(pfx_set_tuning(gpu, "host.piece=128"));
    return pfx_call_on_host(gpu, &(pfx_host_call){primitive, pattern->desc, &arrays, COUNT});
}

static void assert_inputs_whole(const pfx_pattern *pattern, const memory *m) {
    memory before = inputs();
    bool reads_in = input_of(pattern, &before) == before.in;
    assert_memory_equal(m->in, before.in, reads_in ? sizeof m->in : 0);
    assert_memory_equal(m->marks, before.marks, sizeof m->marks);
    assert_memory_equal(m->indices, before.indices, sizeof m->indices);
    assert_memory_equal(m->offsets, before.offsets, sizeof m->offsets);
}

/* A failed call is followed by one that gets further, until no fault strikes. A pipeline that was
 * compiled stays, which moves the next fault on by itself. */
static void fail_everywhere(pfx_device *gpu, const pfx_pattern *pattern, memory *result) {
    size_t nth = 0;
    uint64_t compiled = gpu->pipelines_compiled;
    pfx_status status;
    do {
        *result = inputs();
        nth += compiled == gpu->pipelines_compiled;
        compiled = gpu->pipelines_compiled;
        fault_countdown = nth;
        status = call(gpu, pattern, result);
        if (status.code != PFX_OK && (fault_countdown || status.code != PFX_ERROR_MEMORY))
            fail_msg("%s, fault %zu: %s", pattern->name, nth, status.message);
        if (status.code != PFX_OK)
            assert_inputs_whole(pattern, result);
    } while (status.code != PFX_OK);
    assert_int_not_equal(fault_countdown, 0); /* No fault was swallowed. */
    assert_in_range(nth, 5, SIZE_MAX);
    fault_countdown = 0;
}

static void lose_everywhere(pfx_device *gpu, const pfx_pattern *pattern) {
    memory m = inputs();
    assert_ok(call(gpu, pattern, &m));
    for (size_t nth = 1; fault_countdown == 0; nth++) {
        m = inputs();
        fault_countdown = nth;
        pfx_status status = call(gpu, pattern, &m);
        assert_int_equal(status.code, fault_countdown ? PFX_OK : PFX_ERROR_DEVICE_LOST);
        if (status.code != PFX_OK)
            assert_inputs_whole(pattern, &m);
    }
    fault_countdown = 0;
}

static pfx_status open_on(pfx_backend backend, pfx_device **gpu) {
    return pfx_open_with_hooks(&(pfx_open_desc){.backend = backend},
                               &(pfx_hooks){.on_validation = complain}, gpu);
}

/* The first sweep meets the compiles. The others find them done, and so skip nothing after. */
static void every_primitive_survives_every_fault(void **state) {
    pfx_device *gpu = NULL;
    assert_ok(open_on(*(pfx_backend *)*state, &gpu));
    make_fallible(gpu);
    for (const pfx_pattern *pattern = NULL; (pattern = pfx_next_pattern(pattern));) {
        if (!pfx_filter_selects(filter, pattern->name))
            continue;
        memory cold, warm, expected = inputs();
        spare_allocations = true;
        failure = PFX_ERROR_MEMORY;
        fail_everywhere(gpu, pattern, &cold);
        failure = PFX_ERROR_DEVICE_LOST;
        lose_everywhere(gpu, pattern);
        spare_allocations = false;
        failure = PFX_ERROR_MEMORY;
        fail_everywhere(gpu, pattern, &warm);
        assert_ok(call(gpu, pattern, &expected));
        assert_memory_equal(&cold, &expected, sizeof expected);
        assert_memory_equal(&warm, &expected, sizeof expected);
    }
    close_watched(gpu);
    assert_int_equal(live_allocations, 0);
}

/* Opening compiles and runs the subgroup probe, so this goes through a whole first use. */
static void opening_survives_every_failed_allocation(void **state) {
    pfx_open_desc desc = {.backend = *(pfx_backend *)*state};
    pfx_device *other = NULL; /* Keeps the driver loaded. */
    assert_ok(pfx_open(&desc, &other));
    size_t others = live_allocations, nth = 0;
    do {
        pfx_device *gpu = NULL;
        fault_countdown = ++nth;
        pfx_status status = pfx_open(&desc, &gpu);
        assert_int_equal(status.code, fault_countdown ? PFX_OK : PFX_ERROR_MEMORY);
        pfx_close(gpu);
        assert_int_equal(live_allocations, others);
    } while (fault_countdown == 0);
    fault_countdown = 0;
    assert_in_range(nth, 10, SIZE_MAX);
    pfx_close(other);
}

/* Submitting a job records it, with the code that engines call. */
static void recording_allocates_nothing(void **state) {
    pfx_device *gpu = NULL;
    pfx_buffer *words = NULL;
    pfx_plan *plan = NULL;
    pfx_job *job = NULL;
    assert_ok(open_on(*(pfx_backend *)*state, &gpu));
    assert_ok(pfx_create_buffer(gpu, 4 * COUNT, &words));
    assert_ok(pfx_plan_scan(gpu, &(pfx_scan_desc){.capacity = COUNT, .in_place = true}, &plan));
    pfx_range range = pfx_buffer_range(words);
    assert_ok(pfx_bind(plan, &(pfx_buffers){.in = range, .out = range}, &job));

    fault_countdown = 1;
    pfx_queue_step execution = {.kind = PFX_STEP_EXECUTE, .job = job, .count = COUNT};
    assert_ok(gpu->executor->submit(gpu, &execution, 1));
    assert_int_equal(fault_countdown, 1);
    fault_countdown = 0;

    assert_ok(gpu->executor->finish(gpu));
    pfx_destroy_job(job);
    pfx_destroy_plan(plan);
    pfx_destroy_buffer(words);
    close_watched(gpu);
}

int main(int count, char **arguments) {
    pfx_backend backend =
        count > 1 && strcmp(arguments[1], "webgpu") == 0 ? PFX_BACKEND_WEBGPU : PFX_BACKEND_ANY;
    filter = count > 2 ? arguments[2] : filter;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(opening_survives_every_failed_allocation, &backend),
        cmocka_unit_test_prestate(every_primitive_survives_every_fault, &backend),
        cmocka_unit_test_prestate(recording_allocates_nothing, &backend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
