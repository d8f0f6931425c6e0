/* The copy, which bounds every primitive's speed. It is the only job that has no primitive. */
#include "bench/bench.h"

static pfx_status pose_copy(pfx_problem *problem) {
    void *in = pfx_give_keys(problem, PFX_ROLE_IN, PFX_KEYS_UNIFORM, 32, 4, problem->count);
    void *out = pfx_problem_memory(problem, 4 * problem->count);
    pfx_leave_to_judge(problem, PFX_ROLE_OUT, 4, problem->count, out);
    problem->arrays[PFX_ROLE_OUT].expected = in;
    return in && out ? PFX_SUCCESS : PFX_NO_MEMORY;
}

static pfx_status upload_and_download(pfx_bench *bench, pfx_problem *problem) {
    pfx_range range;
    PFX_TRY(pfx_bench_buffer(bench, PFX_ROLE_OUT, 4 * problem->count, &range));
    PFX_TRY(pfx_upload(bench->device, range, problem->arrays[PFX_ROLE_IN].data));
    return pfx_download(bench->device, problem->arrays[PFX_ROLE_OUT].data, range);
}

static pfx_status measure_transfers(pfx_bench *bench, pfx_problem *problem,
                                    pfx_measurement *measurement) {
    PFX_TRY(pfx_pose_problem(problem));
    return pfx_time_on_host(bench, problem, upload_and_download, measurement);
}

const pfx_bench_row pfx_copy_rows[] = {
    {"copy/u32", PFX_BENCH_POWERS, .pose = pose_copy},
    {"host/copy/u32", PFX_BENCH_ON_HOST, .pose = pose_copy, .measure = measure_transfers},
    {0},
};
