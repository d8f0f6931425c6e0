#include "bench/bench.h"
#include "check/references/parallel.h"
#include "check/references/random.h"
#include "core/wgsl/types.h"

#include <string.h>

typedef struct work {
    pfx_conversion how;
    char *in, *out;
    uint32_t *other;
} work;

/* Each row's input is exact in every one of its types. */
static void convert_piece(const pfx_piece *piece) {
    const work *w = piece->context;
    uint64_t inputs[128], outputs[128];
    for (uint32_t value = 0; value < PFX_COUNT(inputs); value++) {
        pfx_reference_convert((pfx_conversion){PFX_U32, .to = w->how.from}, &value, &inputs[value]);
        pfx_reference_convert(w->how, &inputs[value], &outputs[value]);
    }
    size_t in_bytes = pfx_type_bytes(w->how.from), out_bytes = pfx_type_bytes(w->how.to);
    for (size_t i = piece->first; i < piece->first + piece->count; i++) {
        size_t value = pfx_random(1, i) % PFX_COUNT(inputs);
        memcpy(w->in + i * in_bytes, &inputs[value], in_bytes);
        memcpy(w->out + i * out_bytes, &outputs[value], out_bytes);
    }
}

static pfx_status pose_conversion(pfx_problem *problem) {
    const pfx_map_desc *desc = problem->desc;
    work w = {.how = {desc->in_type, .to = desc->out_type}};
    w.in = pfx_give(problem, PFX_ROLE_IN, pfx_type_bytes(desc->in_type), problem->count);
    w.out = pfx_expect(problem, PFX_ROLE_OUT, pfx_type_bytes(desc->out_type), problem->count);
    if (!w.in || !w.out)
        return PFX_NO_MEMORY;
    pfx_in_parallel(problem->count, convert_piece, &w);
    return PFX_SUCCESS;
}

static const char add_other[] = "var<storage> other: array<u32>;\n"
                                "fn lift(x: u32, index: u32) -> u32 { return x + other[index]; }\n";

static void add_piece(const pfx_piece *piece) {
    const work *w = piece->context;
    for (size_t i = piece->first; i < piece->first + piece->count; i++) {
        w->other[i] = (uint32_t)pfx_random(2, i);
        ((uint32_t *)w->out)[i] = ((const uint32_t *)w->in)[i] + w->other[i];
    }
}

static pfx_status pose_sum(pfx_problem *problem) {
    work w = {.in = pfx_give_keys(problem, PFX_ROLE_IN, PFX_KEYS_UNIFORM, 32, 4, problem->count)};
    w.other = pfx_give(problem, PFX_ROLE_EXTRA_0, 4, problem->count);
    w.out = pfx_expect(problem, PFX_ROLE_OUT, 4, problem->count);
    if (!w.in || !w.other || !w.out)
        return PFX_NO_MEMORY;
    pfx_in_parallel(problem->count, add_piece, &w);
    return PFX_SUCCESS;
}

#define CONVERT(from, to)                                                                          \
    PFX_ROW_OF(map, pfx_map_desc, .in_type = PFX_##from, .out_type = PFX_##to),                    \
        .pose = pose_conversion

const pfx_bench_row pfx_map_rows[] = {
    {"map/u32-to-f32", "2^16 3000000 2^24 2^28", CONVERT(U32, F32)},
    {"map/f32-to-f16", "6000 2^28", CONVERT(F32, F16)},
    {"map/bf16-to-f32", "2^28", CONVERT(BF16, F32)},
    {"map/u8-to-f32", "170000 2^28", CONVERT(U8, F32)},
    {"map/add-buffer", "40000 2^28", PFX_ROW_OF(map, pfx_map_desc, .wgsl = add_other),
     .pose = pose_sum},
    {0},
};
