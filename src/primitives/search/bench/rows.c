/* Lower bounds of as many values as there are keys, in each of the shape's rows. */
#include "blocks/order/bench/sorted.h"
#include "check/references/parallel.h"

typedef struct search {
    const uint32_t *keys;
    uint32_t *values, *bounds;
    uint64_t length;
    bool draws_values;
} search;

static void find_bounds(const pfx_piece *piece) {
    const search *s = piece->context;
    for (size_t i = piece->first; i < piece->first + piece->count; i++) {
        if (s->draws_values)
            s->values[i] = pfx_random(1, i) >> 34;
        const uint32_t *row = s->keys + i / s->length * s->length;
        uint64_t low = 0, high = s->length;
        while (low < high) {
            uint64_t middle = (low + high) / 2;
            if (row[middle] < s->values[i])
                low = middle + 1;
            else
                high = middle;
        }
        s->bounds[i] = (uint32_t)low;
    }
}

static pfx_status pose_search(pfx_problem *problem) {
    pfx_search_desc *desc = problem->desc;
    uint64_t count = problem->count, length = problem->shape.length;
    if (problem->shape.outer > 1)
        desc->row_length = desc->second_row_length = length;
    search s = {.length = length, .draws_values = !desc->is_sorted};
    s.keys = pfx_give_sorted(problem, PFX_ROLE_SECOND_IN);
    s.values = desc->is_sorted ? pfx_give_sorted(problem, PFX_ROLE_IN)
                               : pfx_give(problem, PFX_ROLE_IN, 4, count);
    s.bounds = pfx_expect(problem, PFX_ROLE_OUT, 4, count);
    if (!s.keys || !s.values || !s.bounds)
        return PFX_NO_MEMORY;
    pfx_in_parallel(count, find_bounds, &s);
    return PFX_SUCCESS;
}

#define SEARCH(...) PFX_ROW_OF(search, pfx_search_desc, __VA_ARGS__), .pose = pose_search

const pfx_bench_row pfx_search_rows[] = {
    {"search/unsorted", "2^16 2^20 2^24 4096x4096", SEARCH(.key = PFX_U32)},
    {"search/sorted", "2^16 2^20 2^24", SEARCH(.is_sorted = true)},
    {0},
};
