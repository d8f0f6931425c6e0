/* pfx_run_jobs: several jobs in one submission, for callers with no engine. */
#include "runtime/executor.h"
#include "watched_device.h"

enum { COUNT = 3000, BYTES = 4 * COUNT };

/* Two sum scans, from the first buffer to the second and back. */
typedef struct scene {
    pfx_device *gpu;
    pfx_plan *plan;
    pfx_buffer *buffers[2];
    pfx_job *jobs[2];
    uint32_t *words[2]; /* What the buffers should hold. */
} scene;

static const pfx_executor *real_executor;
static pfx_executor counting_executor;
static size_t submissions;

static pfx_status count_and_submit(pfx_device *device, const pfx_queue_step *steps, size_t count) {
    submissions++;
    return real_executor->submit(device, steps, count);
}

static scene set_scene(void **state) {
    scene s = {0};
    pfx_open_desc desc = {*(pfx_backend *)*state, .options.disable = PFX_FEATURE_SUBGROUPS};
    pfx_status opened = pfx_open_with_hooks(&desc, &(pfx_hooks){.on_validation = complain}, &s.gpu);
    if (strstr(opened.message, "was built without"))
        skip();
    assert_ok(opened);
    assert_ok(pfx_plan_scan(s.gpu, &(pfx_scan_desc){.capacity = COUNT}, &s.plan));
    for (size_t i = 0; i < 2; i++) {
        s.words[i] = scrambled_words(COUNT);
        assert_ok(pfx_create_buffer(s.gpu, BYTES, &s.buffers[i]));
        assert_ok(pfx_upload(s.gpu, pfx_buffer_range(s.buffers[i]), s.words[i]));
    }
    for (size_t i = 0; i < 2; i++) {
        pfx_buffers ranges = {.in = pfx_buffer_range(s.buffers[i]),
                              .out = pfx_buffer_range(s.buffers[1 - i])};
        assert_ok(pfx_bind(s.plan, &ranges, &s.jobs[i]));
    }
    real_executor = s.gpu->executor;
    counting_executor = *real_executor;
    counting_executor.submit = count_and_submit;
    s.gpu->executor = &counting_executor;
    return s;
}

static void check_and_strike(scene *s) {
    static uint32_t got[COUNT];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(pfx_download(s->gpu, got, pfx_buffer_range(s->buffers[i])));
        assert_memory_equal(got, s->words[i], BYTES);
        pfx_destroy_job(s->jobs[i]);
        pfx_destroy_buffer(s->buffers[i]);
        free(s->words[i]);
    }
    pfx_destroy_plan(s->plan);
    close_watched(s->gpu);
}

/* Runs the two jobs in turn, with a new count each time, and gives the number of submissions. */
static size_t run_in_turns(scene *s, size_t length) {
    pfx_execution executions[3 * PFX_EXECUTIONS_PER_SUBMISSION];
    for (size_t i = 0; i < length; i++) {
        executions[i] = (pfx_execution){s->jobs[i % 2], COUNT - i * 811 % (COUNT + 1)};
        uint32_t sum = 0;
        for (size_t at = 0; at < executions[i].count; at++)
            s->words[1 - i % 2][at] = sum += s->words[i % 2][at];
    }
    submissions = 0;
    assert_ok(pfx_run_jobs(executions, length));
    return submissions;
}

static void each_job_sees_the_writes_of_those_before(void **state) {
    scene s = set_scene(state);
    assert_int_equal(run_in_turns(&s, 0), 0);
    assert_int_equal(run_in_turns(&s, 3), 1);
    assert_int_equal(run_in_turns(&s, PFX_EXECUTIONS_PER_SUBMISSION), 1);
    assert_in_range(run_in_turns(&s, 3 * (size_t)PFX_EXECUTIONS_PER_SUBMISSION), 2, 3);
    check_and_strike(&s);
}

static void one_bad_execution_stops_them_all(void **state) {
    scene other = set_scene(state), s = set_scene(state);
    assert_ok(pfx_run_jobs(NULL, 0));
    assert_status(pfx_run_jobs(NULL, 1), PFX_ERROR_ARGUMENT, "'executions'");

    pfx_execution executions[] = {{s.jobs[0], COUNT}, {NULL, COUNT}};
    assert_status(pfx_run_jobs(executions, 2), PFX_ERROR_ARGUMENT, "executions[1]: 'job'");
    executions[1] = (pfx_execution){other.jobs[0], COUNT};
    assert_status(pfx_run_jobs(executions, 2), PFX_ERROR_ARGUMENT, "another device");
    executions[1] = (pfx_execution){s.jobs[1], COUNT + 1};
    assert_status(pfx_run_jobs(executions, 2), pfx_run(s.jobs[1], COUNT + 1).code, "3001");
    check_and_strike(&s);
    check_and_strike(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(each_job_sees_the_writes_of_those_before),
        ON_BOTH(one_bad_execution_stops_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
