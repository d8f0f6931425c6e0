#include "blocks/monoid/bench/fold.h"
#include "check/references/parallel.h"

static pfx_status pose_scan(pfx_problem *problem) {
    const pfx_scan_desc *desc = problem->desc;
    pfx_reference monoid = pfx_row_reference(problem->row, desc->type, desc->op);
    if (desc->out_type)
        monoid = pfx_typed_reference((pfx_monoid_desc){PFX_TYPES_OF(*desc)});
    void *in = pfx_give(problem, PFX_ROLE_IN, monoid.in.bytes, problem->count);
    void *out = pfx_expect(problem, PFX_ROLE_OUT, monoid.out.bytes, problem->count);
    if (!in || !out)
        return PFX_NO_MEMORY;
    problem->arrays[PFX_ROLE_OUT].padding = monoid.out.padding;
    pfx_reference_generate_large(&monoid, 1, problem->count, in);
    pfx_element total = monoid.identity;
    pfx_reference_fold fold = {
        .in = in, .out = out, .count = problem->count, .exclusive = desc->exclusive};
    pfx_reference_run_large(&monoid, &fold, &total);
    return PFX_SUCCESS;
}

#define SCAN(...) PFX_ROW_OF(scan, pfx_scan_desc, .exclusive = true, __VA_ARGS__), .pose = pose_scan

const pfx_bench_row pfx_scan_rows[] = {
    {"scan/u32", PFX_FOLD_LENGTHS, SCAN(.type = PFX_U32)},
    {"scan/u32/in-place", "2^16 2^20 2^24 2^28", SCAN(.in_place = true)},
    {"scan/u32/any-offset", "2^25 2^28", SCAN(.any_offset = true)},
    {"scan/u32/gpu-count", "2^16 2^28", SCAN(.type = PFX_U32), .gpu_count = true},
    {"scan/f32", "2^24 2^26 2^28", SCAN(.type = PFX_F32)},
    {"scan/f16", "2^26 2^29", SCAN(.type = PFX_F16)},
    {"scan/bf16", "2^29", SCAN(.type = PFX_BF16)},
    {"scan/u16", "30000 2^29", SCAN(.type = PFX_U16)},
    {"scan/u8", "2^30", SCAN(.type = PFX_U8)},
    {"scan/u8-to-u32", "2^28", SCAN(.type = PFX_U8, .out_type = PFX_U32)},
    {"scan/f16-to-f32", "2^28", SCAN(.type = PFX_F16, .out_type = PFX_F32)},
    {"scan/u64", "2^27", SCAN(.type = PFX_U64)},
    {"scan/i32", "2^24", SCAN(.type = PFX_I32)},
    {"scan/i64", "2^24", SCAN(.type = PFX_I64)},
    {"scan/f64", "2^24", SCAN(.type = PFX_F64)},
    {"scan/f32-min", "2^25 2^28", SCAN(.type = PFX_F32, .op = PFX_MIN)},
    {"scan/f16-max", "2^26", SCAN(.type = PFX_F16, .op = PFX_MAX)},
    {"scan/bf16-max", "2^26", SCAN(.type = PFX_BF16, .op = PFX_MAX)},
    {"scan/i8-min", "2^27", SCAN(.type = PFX_I8, .op = PFX_MIN)},
    {"scan/u8/any-offset", "2^27", SCAN(.type = PFX_U8, .any_offset = true)},
    {"scan/f16/any-offset", "2^26", SCAN(.type = PFX_F16, .any_offset = true)},
    {"scan/matrix", "2^26", SCAN(.type = PFX_U32), .monoid = &pfx_matrix_reference},
    {"scan/u32/no-subgroups", "2^24 2^28", SCAN(.type = PFX_U32), .disable = PFX_FEATURE_SUBGROUPS},
    {"host/scan/u32", PFX_BENCH_ON_HOST, SCAN(.type = PFX_U32), .measure = pfx_measure_host_call},
    {0},
};
