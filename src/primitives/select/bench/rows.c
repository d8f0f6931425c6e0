/* Select and partition of u32s, of which those below the row's `data` are kept. */
#include "bench/bench.h"
#include "check/references/parallel.h"

static const char predicate[] = "var<uniform> below: u32;\n"
                                "fn keep(x: u32, index: u32) -> bool { return x < below; }\n";

typedef struct selection {
    uint32_t below;
    bool indices;
    uint32_t *in, *out, *rejected;
    uint8_t *flags;
    size_t kept_before[PFX_PIECES + 1];
} selection;

static void generate(const pfx_piece *piece) {
    selection *s = piece->context;
    size_t kept = 0;
    for (size_t i = piece->first; i < piece->first + piece->count; i++) {
        s->in[i] = (uint32_t)pfx_random(1, i);
        kept += s->in[i] < s->below;
        if (s->flags)
            s->flags[i] = s->in[i] < s->below;
    }
    s->kept_before[piece->index + 1] = kept;
}

static void pick(const pfx_piece *piece) {
    const selection *s = piece->context;
    size_t kept = s->kept_before[piece->index];
    for (size_t i = piece->first; i < piece->first + piece->count; i++) {
        uint32_t result = s->indices ? (uint32_t)i : s->in[i];
        if (s->in[i] < s->below)
            s->out[kept++] = result;
        else if (s->rejected)
            s->rejected[i - kept] = result;
    }
}

static pfx_status pose_select(pfx_problem *problem) {
    const pfx_select_desc *desc = problem->desc;
    uint64_t count = problem->count;
    selection s = {.below = problem->row->data, .indices = desc->indices};
    s.in = pfx_give(problem, PFX_ROLE_IN, 4, count);
    s.out = pfx_expect(problem, PFX_ROLE_OUT, 4, count);
    s.rejected = desc->partition ? pfx_expect(problem, PFX_ROLE_REJECTED, 4, count) : NULL;
    s.flags = desc->wgsl ? NULL : pfx_give(problem, PFX_ROLE_FLAGS, 1, count);
    uint32_t *below = desc->wgsl ? pfx_give(problem, PFX_ROLE_PARAMS, 4, 1) : NULL;
    uint32_t *kept = pfx_expect(problem, PFX_ROLE_COUNT_OUT, 4, 1);
    if (!s.in || !s.out || (desc->partition && !s.rejected) || (!s.flags && !below) || !kept)
        return PFX_NO_MEMORY;

    if (below)
        *below = s.below;
    pfx_in_parallel(count, generate, &s);
    for (size_t i = 0; i < PFX_PIECES; i++)
        s.kept_before[i + 1] += s.kept_before[i];
    pfx_in_parallel(count, pick, &s);
    problem->arrays[PFX_ROLE_OUT].count = *kept = s.kept_before[PFX_PIECES];
    problem->arrays[PFX_ROLE_REJECTED].count = count - *kept;
    return PFX_SUCCESS;
}

#define SELECT(below, ...)                                                                         \
    PFX_ROW_OF(select, pfx_select_desc, __VA_ARGS__), .pose = pose_select, .data = (below)
#define HALF (1U << 31)

const pfx_bench_row pfx_select_rows[] = {
    {"select/half", "1 " PFX_BENCH_RAGGED " 2^10 2^16 2^20 2^24 200000033 2^28",
     SELECT(HALF, .wgsl = predicate)},
    {"select/few", "2^28", SELECT(HALF / 32, .wgsl = predicate)},
    {"select/all", "2^28", SELECT(UINT32_MAX, .wgsl = predicate)},
    {"select/half/indices", "2^28", SELECT(HALF, .wgsl = predicate, .indices = true)},
    {"select/half/flags", "2^28", SELECT(HALF, .byte_flags = true)},
    {"select/half/partition", "2^28", SELECT(HALF, .wgsl = predicate, .partition = true)},
    {"select/half/no-subgroups", "2^28", SELECT(HALF, .wgsl = predicate),
     .disable = PFX_FEATURE_SUBGROUPS},
    {0},
};
