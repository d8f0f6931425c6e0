/* Gather and scatter. Every byte of an element follows from its index in `in`. */
#include "bench/row.h"
#include "check/references/parallel.h"
#include "core/base/numbers.h"
#include "core/base/status.h"
#include "core/plan/options.h"
#include "primitives/primitives.h"

typedef enum spread { RANDOM, SMALL_TABLE, PERMUTATION, EQUAL, REVERSED } spread;

enum { SMALL_TABLE_LENGTH = 1 << 15 };

static uint64_t table_length(const pfx_problem *problem) {
    uint64_t most = problem->row->data == SMALL_TABLE ? SMALL_TABLE_LENGTH : UINT64_MAX;
    return problem->row->data == EQUAL ? 1 : pfx_min(problem->count, most);
}

/* Each step is one-to-one below a power of two, and they repeat until the index is in range. */
static uint32_t permuted(uint64_t index, uint64_t count) {
    uint32_t bits = pfx_log2(2 * count - 1);
    do {
        for (int round = 0; round < 3; round++) {
            index = index * 2654435761U & ((UINT64_C(1) << bits) - 1);
            index ^= index >> (bits / 2 + 1);
        }
    } while (index >= count);
    return (uint32_t)index;
}

static void make_indices(const pfx_piece *piece) {
    const pfx_problem *problem = piece->context;
    uint32_t *indices = problem->arrays[PFX_ROLE_INDICES].data;
    uint64_t table = table_length(problem);
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++)
        indices[i] = problem->row->data == PERMUTATION ? permuted(i, table)
                     : problem->row->data == REVERSED  ? table - 1 - i
                                                       : pfx_random(7, i) % table;
}

static void make_bytes(const pfx_piece *piece) {
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++)
        ((uint32_t *)piece->context)[i] = (uint32_t)pfx_random(8, i);
}

static void gather_piece(const pfx_piece *piece) {
    const pfx_problem_array *arrays = ((const pfx_problem *)piece->context)->arrays;
    const uint32_t *indices = arrays[PFX_ROLE_INDICES].data;
    size_t bytes = arrays[PFX_ROLE_IN].element_bytes;
    for (uint64_t i = piece->first; i < piece->first + piece->count; i++)
        memcpy((char *)arrays[PFX_ROLE_OUT].expected + i * bytes,
               (const char *)arrays[PFX_ROLE_IN].data + indices[i] * bytes, bytes);
}

/* A scatter's rows name every element of the table, so what it held does not matter. */
static pfx_status pose_moves(pfx_problem *problem) {
    const pfx_primitive *primitive = problem->row->primitive;
    bool gathers = primitive == &pfx_gather_declaration;
    uint32_t bytes = pfx_option_number(primitive, "element_bytes", problem->desc);
    uint64_t count = problem->count, table = table_length(problem);
    char *in = pfx_give(problem, PFX_ROLE_IN, bytes, gathers ? table : count);
    char *out = pfx_expect(problem, PFX_ROLE_OUT, bytes, gathers ? count : table);
    const uint32_t *indices = pfx_give(problem, PFX_ROLE_INDICES, 4, count);
    if (!in || !out || !indices)
        return PFX_NO_MEMORY;
    pfx_in_parallel(count, make_indices, problem);
    pfx_in_parallel(pfx_array_bytes(&problem->arrays[PFX_ROLE_IN]) / 4, make_bytes, in);
    if (gathers)
        pfx_in_parallel(count, gather_piece, problem);
    for (size_t i = 0; !gathers && i < count; i++)
        memcpy(out + (size_t)indices[i] * bytes, in + i * bytes, bytes);
    return PFX_SUCCESS;
}

#define ROW(primitive, name, shapes, spread, ...)                                                  \
    {                                                                                              \
#primitive "/" name, shapes,                                                               \
            PFX_ROW_OF(primitive, pfx_##primitive##_desc, .element_bytes = __VA_ARGS__),           \
            .pose = pose_moves, .data = (spread)                                                   \
    }

const pfx_bench_row pfx_moves_rows[] = {
    ROW(gather, "2-bytes", "2^24", RANDOM, 2),
    ROW(gather, "4-bytes", "2^10 2^16 2^20 2^23 2^24", RANDOM, 4),
    ROW(gather, "4-bytes-small-table", "2^24", SMALL_TABLE, 4),
    ROW(gather, "4-bytes-reversed", "2^24", REVERSED, 4),
    ROW(gather, "16-bytes", "2^20 2^24", RANDOM, 16),
    ROW(gather, "256-bytes", "2^20", RANDOM, 256),
    ROW(scatter, "4-bytes", "2^16 2^24", PERMUTATION, 4),
    ROW(scatter, "4-bytes-equal", "2^24", EQUAL, 4),
    ROW(scatter, "4-bytes-unique", "2^16 2^24", PERMUTATION, 4, .unique_indices = true),
    ROW(scatter, "16-bytes-unique", "2^24", PERMUTATION, 16, .unique_indices = true),
    {0},
};
