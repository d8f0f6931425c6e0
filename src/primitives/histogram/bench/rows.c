#include "bench/row.h"
#include "check/references/parallel.h"
#include "core/base/numbers.h"
#include "core/base/status.h"
#include "core/wgsl/types.h"
#include "primitives/primitives.h"

typedef enum spread { UNIFORM, EQUAL, ZIPF, NORMAL } spread;

/* Values are made from their bins, and lie clear of the edges, so that peers who round agree. */
static uint32_t draw_bin(spread kind, uint32_t bins, uint64_t random) {
    if (kind == NORMAL) { /* Four uniform parts come close. The range spans eight deviations. */
        uint64_t parts =
            (random & 0xFFFF) + (random >> 16 & 0xFFFF) + (random >> 32 & 0xFFFF) + (random >> 48);
        return (uint32_t)((parts + 20000) * bins / (4 * 0x10000 + 2 * 20000));
    }
    if (kind == ZIPF) { /* Each doubling of the rank is as likely. Ranks are scattered over bins. */
        uint64_t first = UINT64_C(1) << (random >> 32) % pfx_max(pfx_log2(bins), 1);
        return (uint32_t)((first + random % first) * 2654435761U % bins);
    }
    return kind == EQUAL ? bins / 3 : (uint32_t)(random % bins);
}

/* Given edges are the squares. */
static double edge_at(const pfx_histogram_desc *desc, double place) {
    if (desc->given_edges)
        return place * place;
    return desc->low + (desc->high - desc->low) * place / desc->bins;
}

static void store_value(const pfx_histogram_desc *desc, double value, void *array, size_t index) {
    pfx_reference_convert((pfx_conversion){PFX_F64, desc->type, false}, &value,
                          (char *)array + index * pfx_type_bytes(desc->type));
}

typedef struct posing {
    pfx_problem *problem;
    uint32_t *counts[PFX_PIECES]; /* Each piece's own, unless rows keep pieces apart. */
} posing;

static void make_rows(const pfx_piece *piece) {
    const posing *p = piece->context;
    const pfx_histogram_desc *desc = p->problem->desc;
    const pfx_problem_array *arrays = p->problem->arrays;
    uint32_t *weights = arrays[PFX_ROLE_VALUES_IN].data;
    uint64_t length = desc->outer ? desc->length : 1, bytes = pfx_type_bytes(desc->type);
    for (uint64_t row = piece->first; row < piece->first + piece->count; row++) {
        uint32_t *counts = p->counts[piece->index] + (desc->outer ? row * desc->bins : 0);
        for (uint64_t i = row * length; i < (row + 1) * length; i++) {
            uint64_t random = pfx_random(7, i),
                     bin = draw_bin(p->problem->row->data, desc->bins, random);
            counts[bin] += weights ? weights[i] = random >> 56 : 1;
            if (desc->high == 0 && !desc->given_edges)
                memcpy((char *)arrays[PFX_ROLE_IN].data + i * bytes, &bin, bytes);
            else
                store_value(desc, edge_at(desc, (double)bin + 0.01 + (double)(random % 981) / 1000),
                            arrays[PFX_ROLE_IN].data, i);
        }
    }
}

static pfx_status pose_histogram(pfx_problem *problem) {
    pfx_histogram_desc *desc = problem->desc;
    if (problem->shape.outer > 1) {
        desc->outer = problem->shape.outer;
        desc->length = problem->shape.length;
    }
    uint32_t bytes = pfx_type_bytes(desc->type);
    size_t length = problem->shape.outer * desc->bins, copies = desc->outer ? 1 : PFX_PIECES;
    uint32_t *expected = pfx_expect(problem, PFX_ROLE_OUT, 4, length);
    uint32_t *own = pfx_problem_memory(problem, 4 * length * copies);
    void *edges =
        desc->given_edges ? pfx_give(problem, PFX_ROLE_EDGES, bytes, desc->bins + 1) : NULL;
    if (!expected || !own || !pfx_give(problem, PFX_ROLE_IN, bytes, problem->count) ||
        (desc->given_edges && !edges) ||
        (desc->weights && !pfx_give(problem, PFX_ROLE_VALUES_IN, 4, problem->count)))
        return PFX_NO_MEMORY;
    for (uint32_t i = 0; edges && i <= desc->bins; i++)
        store_value(desc, edge_at(desc, i), edges, i);

    posing p = {.problem = problem};
    memset(own, 0, 4 * length * copies);
    for (size_t i = 0; i < PFX_PIECES; i++)
        p.counts[i] = own + i % copies * length;
    pfx_in_parallel(desc->outer ? desc->outer : problem->count, make_rows, &p);
    memset(expected, 0, 4 * length);
    for (size_t i = 0; i < length * copies; i++)
        expected[i % length] += own[i];
    return PFX_SUCCESS;
}

#define ROW(name, shapes, spread, kind, ...)                                                       \
    {                                                                                              \
        "histogram/" name, shapes,                                                                 \
            PFX_ROW_OF(histogram, pfx_histogram_desc, .type = (kind), .bins = __VA_ARGS__),        \
            .pose = pose_histogram, .data = (spread)                                               \
    }

#define LENGTHS "2^10 2^14 2^16 2^20 2^24 2^28"

const pfx_bench_row pfx_histogram_rows[] = {
    ROW("u8/256", LENGTHS " 64x2^20 2^16x1024", UNIFORM, PFX_U8, 256),
    ROW("u8/256-equal", "2^28", EQUAL, PFX_U8, 256),
    ROW("u16/1024", "2^28", UNIFORM, PFX_U16, 1024),
    ROW("u32/16", "2^28 2^20x64", UNIFORM, PFX_U32, 16),
    ROW("u32/256", LENGTHS " 8x2^23 2048x32768 32768x1000", UNIFORM, PFX_U32, 256),
    ROW("u32/256-weights", "2^28", UNIFORM, PFX_U32, 256, .weights = true),
    ROW("u32/256-range", "2^28", UNIFORM, PFX_U32, 256, .high = 4096),
    ROW("u32/4096", "2^16 2^20 2^28", UNIFORM, PFX_U32, 4096),
    ROW("u32/4096-equal", "2^28", EQUAL, PFX_U32, 4096),
    ROW("u32/4096-equal-weights", "2^28", EQUAL, PFX_U32, 4096, .weights = true),
    ROW("u32/16384", "2^28", UNIFORM, PFX_U32, 16384),
    ROW("u32/65536", "2^16 2^20 2^28", UNIFORM, PFX_U32, 65536),
    ROW("u32/65536-zipf", "2^28", ZIPF, PFX_U32, 65536),
    ROW("u32/65536-equal", "2^28", EQUAL, PFX_U32, 65536),
    ROW("u32/262144", "2^22 2^24 2^28", UNIFORM, PFX_U32, 1 << 18),
    ROW("u32/4194304", "2^24 2^28", UNIFORM, PFX_U32, 1 << 22),
    ROW("u32/151936-zipf", "32x4096", ZIPF, PFX_U32, 151936),
    ROW("u32/1048576", "2^20 2^22 2^24 2^28", UNIFORM, PFX_U32, 1 << 20),
    ROW("u32/1048576-zipf", "2^24 2^28", ZIPF, PFX_U32, 1 << 20),
    ROW("u32/1048576-equal", "2^24 2^28", EQUAL, PFX_U32, 1 << 20),
    ROW("f32/1000-normal", "2^10 2^20 2^28", NORMAL, PFX_F32, 1000, .low = -4, .high = 4),
    ROW("f32/1000-edges", "2^28", UNIFORM, PFX_F32, 1000, .given_edges = true),
    ROW("f64/1000-normal", "2^27", NORMAL, PFX_F64, 1000, .low = -4, .high = 4),
    {0},
};
