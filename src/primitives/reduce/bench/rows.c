#include "blocks/monoid/bench/fold.h"
#include "check/references/parallel.h"

static pfx_status pose_reduce(pfx_problem *problem) {
    const pfx_reduce_desc *desc = problem->desc;
    pfx_reference monoid = pfx_row_reference(problem->row, desc->type, desc->op);
    void *in = pfx_give(problem, PFX_ROLE_IN, monoid.in.bytes, problem->count);
    void *out = pfx_expect(problem, PFX_ROLE_OUT, monoid.out.bytes, 1);
    if (!in || !out)
        return PFX_NO_MEMORY;
    problem->arrays[PFX_ROLE_OUT].padding = monoid.out.padding;
    pfx_reference_generate_large(&monoid, 1, problem->count, in);
    pfx_element total = monoid.identity;
    pfx_reference_run_large(&monoid, &(pfx_reference_fold){.in = in, .count = problem->count},
                            &total);
    pfx_reference_finish(&monoid, &total, 0, out);
    return PFX_SUCCESS;
}

#define REDUCE(...) PFX_ROW_OF(reduce, pfx_reduce_desc, __VA_ARGS__), .pose = pose_reduce

const pfx_bench_row pfx_reduce_rows[] = {
    {"reduce/u32", PFX_FOLD_LENGTHS, REDUCE(.type = PFX_U32)},
    {"reduce/u32/any-offset", "2^28", REDUCE(.any_offset = true)},
    {"reduce/u32/gpu-count", "2^16 2^28", REDUCE(.type = PFX_U32), .gpu_count = true},
    {"reduce/f32", "2^24 2^28", REDUCE(.type = PFX_F32)},
    {"reduce/f16", "2^28", REDUCE(.type = PFX_F16)},
    {"reduce/u64", "2^27", REDUCE(.type = PFX_U64)},
    {"reduce/i32", "2^24", REDUCE(.type = PFX_I32)},
    {"reduce/i64", "2^24", REDUCE(.type = PFX_I64)},
    {"reduce/f64", "2^24", REDUCE(.type = PFX_F64)},
    {"reduce/f32-min", "2^28", REDUCE(.type = PFX_F32, .op = PFX_MIN)},
    {"reduce/f32-argmin", "2^28", REDUCE(.type = PFX_F32, .op = PFX_ARGMIN)},
    {"reduce/f32-argmax", "151936 1000003 30000001", REDUCE(.type = PFX_F32, .op = PFX_ARGMAX)},
    {"reduce/matrix", "2^26", REDUCE(.type = PFX_U32), .monoid = &pfx_matrix_reference},
    {"reduce/u32/no-subgroups", "2^24 2^28", REDUCE(.type = PFX_U32),
     .disable = PFX_FEATURE_SUBGROUPS},
    {"host/reduce/u32", PFX_BENCH_ON_HOST, REDUCE(.type = PFX_U32),
     .measure = pfx_measure_host_call},
    {0},
};
