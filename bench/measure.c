/* One job of any primitive: its arrays go to the GPU, it is timed, and its outputs are judged. */
#include "bench/bench.h"
#include "bench/turn.h"
#include "core/base/numbers.h"

/* ---- Two kernels of the bench's own ---- */

enum { THREADS = 128, VECTOR_BYTES = 16, GROUP_BYTES = 2 * THREADS * VECTOR_BYTES };

/* It strides over the tiles, which may outnumber the workgroups of one dimension. */
#define EACH_VECTOR(declarations, first, second)                                                   \
    declarations                                                                                   \
        "@group(0) @binding(1) var<storage, read_write> sink: array<vec4u>;\n"                     \
        "const THREADS = 128u;\n"                                                                  \
        "@compute @workgroup_size(THREADS)\n"                                                      \
        "fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,\n"   \
        "        @builtin(local_invocation_index) thread: u32) {\n"                                \
        "    let end = arrayLength(&sink);\n"                                                      \
        "    for (var i = 2u * THREADS * group.x + thread; i < end; i += 2u * THREADS * "          \
        "groups.x) {\n"                                                                            \
        "        let j = min(i + THREADS, end - 1u);\n"                                            \
        "        let first = " first ";\n"                                                         \
        "        let second = " second ";\n"                                                       \
        "        sink[i] = first;\n"                                                               \
        "        if j == i + THREADS { sink[j] = second; }\n"                                      \
        "    }\n"                                                                                  \
        "}\n"

static const pfx_shader_desc copy_shader = {
    EACH_VECTOR("@group(0) @binding(0) var<storage, read> source: array<vec4u>;\n", "source[i]",
                "source[j]"),
    THREADS};
static const pfx_shader_desc spoil_shader = {
    EACH_VECTOR("const NONSENSE = vec4u(0xa5a5a5a5u);\n", "NONSENSE", "NONSENSE"), THREADS};

static pfx_status plan_once(pfx_bench *bench, const pfx_shader_desc *shader, pfx_plan **plan) {
    return *plan ? PFX_SUCCESS
                 : pfx_plan_primitive(bench->device, pfx_shader_primitive(), shader, plan);
}

static uint64_t groups_for(const pfx_bench *bench, pfx_range range) {
    return pfx_min(pfx_divide_up(range.size, GROUP_BYTES),
                   pfx_device_report(bench->device)->granted.limits.workgroups);
}

/* Leaves nothing of an earlier case's output that could pass. */
static pfx_status spoil(pfx_bench *bench, pfx_range range) {
    pfx_job *job;
    range.size = pfx_round_up(range.size, VECTOR_BYTES);
    PFX_TRY(plan_once(bench, &spoil_shader, &bench->spoil));
    PFX_TRY(pfx_bind(bench->spoil, &(pfx_buffers){.out = range}, &job));
    pfx_status status = pfx_run(job, groups_for(bench, range));
    pfx_destroy_job(job);
    return status;
}

/* ---- Arrays ---- */

/* Short transfers cannot move another contender's median, and waiting for them would cost more. */
static void take_turn_to_transfer(const pfx_problem *problem) {
    uint64_t bytes = 0;
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        bytes += pfx_array_bytes(&problem->arrays[role]);
    pfx_take_turn(bytes > 1 << 25 ? PFX_TURN_SHARED : PFX_TURN_NONE);
}

static pfx_status send_arrays(pfx_bench *bench, const pfx_problem *problem, pfx_buffers *buffers) {
    take_turn_to_transfer(problem);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_problem_array *array = &problem->arrays[role];
        if (!array->element_bytes || array->in_place_of)
            continue;
        pfx_range whole, *range = pfx_role_range(buffers, role);
        PFX_TRY(pfx_bench_buffer(bench, role, array->offset + array->room * array->element_bytes,
                                 &whole));
        *range = pfx_slice(whole, array->offset, UINT64_MAX);
        PFX_TRY(array->written ? spoil(bench, whole)
                               : pfx_upload(bench->device, *range, array->data));
    }
    return PFX_SUCCESS;
}

static pfx_status fetch_and_judge(pfx_bench *bench, pfx_problem *problem, pfx_buffers *buffers) {
    take_turn_to_transfer(problem);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_problem_array *array = &problem->arrays[role];
        uint64_t bytes = pfx_round_up(pfx_array_bytes(array), 4);
        if (array->written && bytes)
            PFX_TRY(pfx_download(bench->device, array->data,
                                 pfx_slice(*pfx_role_range(buffers, role), 0, bytes)));
    }
    pfx_take_turn(PFX_TURN_NONE);
    return pfx_judge_problem(problem);
}

/* ---- Measuring ---- */

/* Work in place eats its input, so only its first run can be judged. */
static pfx_status time_plan(pfx_bench *bench, pfx_problem *problem, pfx_plan *plan,
                            pfx_measurement *measurement) {
    pfx_buffers buffers = {0};
    PFX_TRY(send_arrays(bench, problem, &buffers));
    uint64_t input_bytes = 0;
    bool in_place = false;
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_problem_array *array = &problem->arrays[role];
        measurement->bytes += pfx_array_bytes(array);
        input_bytes += array->written ? 0 : pfx_array_bytes(array);
        if (array->in_place_of)
            *pfx_role_range(&buffers, role) = *pfx_role_range(&buffers, array->in_place_of);
        in_place |= array->in_place_of != PFX_ROLE_NONE;
    }
    if (input_bytes)
        measurement->scratch_share = (double)pfx_plan_scratch_size(plan) / (double)input_bytes;

    pfx_job *job;
    uint64_t count = plan == bench->copy ? groups_for(bench, buffers.out) : problem->count;
    double *time = &measurement->microseconds;
    PFX_TRY(pfx_bind(plan, &buffers, &job));
    pfx_status status = in_place ? pfx_run(job, count) : pfx_bench_time(bench, job, count, time);
    if (status.code == PFX_OK)
        status = fetch_and_judge(bench, problem, &buffers);
    if (status.code == PFX_OK && in_place)
        status = pfx_bench_time(bench, job, count, time);
    pfx_destroy_job(job);
    return status;
}

static pfx_status measure_job(pfx_bench *bench, pfx_problem *problem,
                              pfx_measurement *measurement) {
    const pfx_bench_row *row = problem->row;
    PFX_TRY(pfx_pose_problem(problem));
    if (!row->primitive) {
        PFX_TRY(plan_once(bench, &copy_shader, &bench->copy));
        return time_plan(bench, problem, bench->copy, measurement);
    }
    pfx_plan *plan;
    PFX_TRY(pfx_plan_primitive(bench->device, row->primitive, problem->desc, &plan));
    pfx_status status = time_plan(bench, problem, plan, measurement);
    pfx_destroy_plan(plan);
    return status;
}

pfx_status pfx_measure_problem(pfx_bench *bench, pfx_problem *problem,
                               pfx_measurement *measurement) {
    const pfx_bench_row *row = problem->row;
    pfx_status status = row->measure     ? row->measure(bench, problem, measurement)
                        : bench->on_host ? pfx_measure_host_call(bench, problem, measurement)
                                         : measure_job(bench, problem, measurement);
    pfx_take_turn(PFX_TURN_NONE);
    return status;
}

typedef struct host_call {
    pfx_host_solver *solve;
    pfx_bench *bench;
    pfx_problem *problem;
} host_call;

static pfx_status call_solver(void *context) {
    const host_call *call = context;
    return call->solve(call->bench, call->problem);
}

pfx_status pfx_time_on_host(pfx_bench *bench, pfx_problem *problem, pfx_host_solver *solve,
                            pfx_measurement *measurement) {
    pfx_take_turn(PFX_TURN_SHARED);
    PFX_TRY(solve(bench, problem));
    pfx_take_turn(PFX_TURN_NONE);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_problem_array *array = &problem->arrays[role];
        measurement->bytes += pfx_array_bytes(array);
        if (array->written)
            memset(array->data, 0xa5, pfx_array_bytes(array));
    }
    pfx_take_turn(PFX_TURN_ALONE);
    PFX_TRY(pfx_bench_time_calls(call_solver, &(host_call){solve, bench, problem},
                                 problem->count < 1 << 20 ? 21 : 3, &measurement->microseconds));
    pfx_take_turn(PFX_TURN_NONE);
    return pfx_judge_problem(problem);
}

pfx_status pfx_measure_copy(pfx_bench *bench, pfx_problem *problem, uint64_t words,
                            pfx_measurement *measurement) {
    extern const pfx_bench_row pfx_copy_rows[];
    PFX_TRY(pfx_begin_problem(problem, pfx_copy_rows, (pfx_bench_shape){1, words, 1}));
    return pfx_measure_problem(bench, problem, measurement);
}
