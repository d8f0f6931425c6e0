#include "blocks/segments/bench/shapes.h"

#include "check/references/parallel.h"

static uint64_t segment_length(pfx_segment_shape shape, uint64_t segment) {
    uint64_t luck = pfx_random(2, segment);
    switch (shape) {
    case PFX_LENGTH_1:
        return 1;
    case PFX_MEAN_2:
        return 1 + luck % 3;
    case PFX_MEAN_8:
        return 1 + luck % 15;
    case PFX_MEAN_1000:
        return 1 + luck % 1999;
    case PFX_HEAVY_TAIL:
        return (UINT64_C(1) << 32) / ((luck >> 32) + 1);
    case PFX_MOSTLY_EMPTY:
        return luck % 16 ? 0 : 2 + luck / 16 % 31;
    default:
        return UINT32_MAX;
    }
}

uint32_t *pfx_make_offsets(pfx_problem *problem, uint64_t *segments) {
    uint64_t count = problem->count, most = count + 4095, made = 0;
    uint32_t *offsets = pfx_problem_memory(problem, 4 * most + 4);
    if (!offsets)
        return NULL;
    for (uint64_t offset = 0; offset < count && made < most; made++) {
        offsets[made] = (uint32_t)offset;
        offset += problem->row->data == PFX_ROWS ? problem->shape.length
                                                 : segment_length(problem->row->data, made);
    }
    offsets[made] = (uint32_t)count;
    *segments = made;
    return offsets;
}

typedef struct segmented {
    const uint32_t *offsets;
    uint32_t *in, *out;
    bool is_scan;
} segmented;

/* ---- Keys ---- */

static uint32_t key_of(uint64_t segment) {
    return (uint32_t)segment * 0x9e3779b1U;
}

static void make_keys(const pfx_piece *piece) {
    const segmented *s = piece->context;
    for (size_t segment = piece->first; segment < piece->first + piece->count; segment++)
        for (size_t i = s->offsets[segment]; i < s->offsets[segment + 1]; i++)
            s->in[i] = key_of(segment);
}

pfx_status pfx_give_runs(pfx_problem *problem, const uint32_t *offsets, uint64_t segments,
                         pfx_role keys) {
    segmented s = {.offsets = offsets, .in = pfx_give(problem, keys, 4, problem->count)};
    if (!s.in)
        return PFX_NO_MEMORY;
    pfx_in_parallel(segments, make_keys, &s);
    return PFX_SUCCESS;
}

pfx_status pfx_expect_runs(pfx_problem *problem, uint64_t segments, pfx_role keys) {
    uint32_t *firsts = pfx_expect(problem, keys, 4, segments);
    uint32_t *runs = pfx_expect(problem, PFX_ROLE_COUNT_OUT, 4, 1);
    if (!firsts || !runs)
        return PFX_NO_MEMORY;
    problem->arrays[keys].room = problem->count;
    for (uint64_t segment = 0; segment < segments; segment++)
        firsts[segment] = key_of(segment);
    *runs = (uint32_t)segments;
    return PFX_SUCCESS;
}

/* ---- Sums ---- */

static void make_sums(const pfx_piece *piece) {
    const segmented *s = piece->context;
    for (size_t segment = piece->first; segment < piece->first + piece->count; segment++) {
        uint32_t sum = 0;
        for (size_t i = s->offsets[segment]; i < s->offsets[segment + 1]; i++) {
            sum += s->in[i] = (uint32_t)pfx_random(1, i);
            if (s->is_scan)
                s->out[i] = sum;
        }
        if (!s->is_scan)
            s->out[segment] = sum;
    }
}

pfx_status pfx_pose_segmented_sums(pfx_problem *problem) {
    pfx_segmented_desc *desc = problem->desc;
    uint64_t segments = 0;
    uint32_t *offsets = pfx_make_offsets(problem, &segments);
    segmented s = {offsets, .is_scan = problem->row->primitive == &pfx_segmented_scan_declaration};
    s.in = pfx_give(problem, PFX_ROLE_IN, 4, problem->count);
    s.out = pfx_expect(problem, PFX_ROLE_OUT, 4, s.is_scan ? problem->count : segments);
    if (!offsets || !s.in || !s.out)
        return PFX_NO_MEMORY;
    pfx_in_parallel(segments, make_sums, &s);

    if (desc->by == PFX_BY_ROWS) {
        desc->row_length = problem->shape.length;
        return PFX_SUCCESS;
    }
    if (desc->by == PFX_BY_OFFSETS) {
        desc->segment_capacity = segments;
        problem->arrays[PFX_ROLE_OFFSETS] = (pfx_problem_array){
            .data = offsets, .element_bytes = 4, .room = segments + 1, .count = segments + 1};
        return PFX_SUCCESS;
    }
    problem->arrays[PFX_ROLE_OUT].room = problem->count;
    PFX_TRY(pfx_give_runs(problem, offsets, segments, PFX_ROLE_KEYS_IN));
    return s.is_scan ? PFX_SUCCESS : pfx_expect_runs(problem, segments, PFX_ROLE_KEYS_OUT);
}
