/* Reduce and scan along the middle of (outer, length, inner). */
#include "bench/bench.h"
#include "blocks/lines/check/reference.h"
#include "check/references/random.h"

#include <string.h>

#define SET_SHAPE(desc, shape)                                                                     \
    ((desc)->length = (uint32_t)(shape).length, (desc)->inner = (uint32_t)(shape).inner)

static pfx_status pose_lines(pfx_problem *problem, pfx_reference monoid, pfx_line_fold fold) {
    fold.monoid = &monoid;
    fold.length = problem->shape.length;
    fold.inner = problem->shape.inner;
    fold.count = problem->count;
    fold.lines = problem->shape.outer * problem->shape.inner;
    void *in = pfx_give(problem, PFX_ROLE_IN, monoid.in.bytes, fold.count);
    fold.in = in;
    fold.out =
        pfx_expect(problem, PFX_ROLE_OUT, monoid.out.bytes, fold.is_scan ? fold.count : fold.lines);
    fold.totals = pfx_problem_memory(problem, fold.lines * monoid.value.bytes);
    if (!in || !fold.out || !fold.totals)
        return PFX_NO_MEMORY;
    problem->arrays[PFX_ROLE_OUT].padding = monoid.out.padding;
    for (uint64_t line = 0; line < fold.lines; line++)
        memcpy((char *)fold.totals + line * monoid.value.bytes, &monoid.identity,
               monoid.value.bytes);
    pfx_generate_lines(&fold, in);
    pfx_fold_lines(&fold);
    return PFX_SUCCESS;
}

static pfx_status pose_reduce(pfx_problem *problem) {
    pfx_reduce_desc *desc = problem->desc;
    SET_SHAPE(desc, problem->shape);
    return pose_lines(problem, pfx_builtin_reference(desc->type, desc->op), (pfx_line_fold){0});
}

static pfx_status pose_scan(pfx_problem *problem) {
    pfx_scan_desc *desc = problem->desc;
    SET_SHAPE(desc, problem->shape);
    return pose_lines(problem, pfx_builtin_reference(desc->type, desc->op),
                      (pfx_line_fold){.is_scan = true, .reverse = desc->reverse});
}

/* h = a * h + b, as in examples/recurrence.c. */
static const char recurrence[] = "alias T = vec2f;\n"
                                 "var<storage> a: array<f32>;\n"
                                 "var<storage> b: array<f32>;\n"
                                 "fn lift(index: u32) -> T { return T(a[index], b[index]); }\n"
                                 "fn identity() -> T { return T(1.0, 0.0); }\n"
                                 "fn combine(early: T, late: T) -> T { return T(early.x * late.x, "
                                 "fma(late.x, early.y, late.y)); }\n"
                                 "fn finish(step: T, index: u32) -> f32 { return step.y; }\n";

/* Factors of 1 and -1 and small terms keep every grouping exact. No state is ever -0. */
static pfx_status pose_recurrence(pfx_problem *problem) {
    pfx_scan_desc *desc = problem->desc;
    SET_SHAPE(desc, problem->shape);
    float *a = pfx_give(problem, PFX_ROLE_EXTRA_0, sizeof *a, problem->count);
    float *b = pfx_give(problem, PFX_ROLE_EXTRA_1, sizeof *b, problem->count);
    float *h = pfx_expect(problem, PFX_ROLE_OUT, sizeof *h, problem->count);
    if (!a || !b || !h)
        return PFX_NO_MEMORY;
    for (uint64_t i = 0; i < problem->count; i++) {
        uint64_t bits = pfx_random(1, i);
        a[i] = bits >> 63 ? -1 : 1;
        b[i] = (float)(bits % 8 + 1);
        h[i] = b[i] + (i / desc->inner % desc->length ? a[i] * h[i - desc->inner] : 0);
    }
    return PFX_SUCCESS;
}

#define ROWS "32768x1000 8192x4096"
#define OTHER_ROWS " 32x151936 2^20x32"
#define MIDDLES "1x4096x8192 8x2048x2048 1x2^20x32 1x2^23x4 1x64x2^19"
#define NARROW "32768x1000 8x2048x2048"

/* About 2^25 elements each, for the rule that no shape takes twice as long as moving its bytes. */
#define SWEEP                                                                                      \
    "2^25x1 2^24x2 11184810x3 6710886x5 1973790x17 1016800x33 130561x257 4095x8193 33x1000003 "    \
    "1x2^25 1x1x2^25 1x2x2^24 1x5x6710886 1x17x1973790 1x33x1016800 1x32767x1025 1x1016800x33 "    \
    "1x1973790x17 1x4793490x7 1x11184810x3 1x2^24x2 2^23x2x2 2236962x5x3 338933x33x3 "             \
    "116105x17x17 3728x1000x9 300x3389x33"

#define REDUCE(...) PFX_ROW_OF(reduce, pfx_reduce_desc, __VA_ARGS__), .pose = pose_reduce
#define SCAN(...) PFX_ROW_OF(scan, pfx_scan_desc, __VA_ARGS__), .pose = pose_scan

const pfx_bench_row pfx_axis_rows[] = {
    {"axes/sum/f32", ROWS OTHER_ROWS " " MIDDLES, REDUCE(.type = PFX_F32)},
    {"axes/sum/f16", ROWS, REDUCE(.type = PFX_F16)},
    {"axes/max/f32", ROWS, REDUCE(.type = PFX_F32, .op = PFX_MAX)},
    {"axes/argmax/f32", ROWS OTHER_ROWS, REDUCE(.type = PFX_F32, .op = PFX_ARGMAX)},
    {"axes/scan/f32", ROWS " " MIDDLES, SCAN(.type = PFX_F32)},
    {"axes/scan/f16", NARROW, SCAN(.type = PFX_F16)},
    {"axes/scan/bf16", NARROW, SCAN(.type = PFX_BF16)},
    {"axes/scan/u8", NARROW, SCAN(.type = PFX_U8)},
    {"axes/scan/f32/reverse", "8x2048x2048 1x2^23x4", SCAN(.type = PFX_F32, .reverse = true)},
    {"axes/scan/f32/in-place", "8x2048x2048 1x2^23x4", SCAN(.type = PFX_F32, .in_place = true)},
    {"axes/recurrence", "8x2048x2048", PFX_ROW_OF(scan, pfx_scan_desc, .wgsl = recurrence),
     .pose = pose_recurrence},
    {"axes/sweep/sum", SWEEP, REDUCE(.type = PFX_F32)},
    {"axes/sweep/scan", SWEEP, SCAN(.type = PFX_F32)},
    {0},
};
