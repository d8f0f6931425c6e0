#include "bench/row.h"

#include "check/references/parallel.h"
#include "core/base/numbers.h"
#include "core/base/status.h"

#include <stdlib.h>

/* ---- Posing ---- */

void *pfx_problem_memory(pfx_problem *problem, uint64_t bytes) {
    /* Copies to and from the GPU are of whole words. */
    bytes = pfx_round_up(bytes + 1, 4);
    if (problem->blocks_used == PFX_PROBLEM_BLOCKS || bytes > SIZE_MAX)
        return NULL;
    size_t i = problem->blocks_used++;
    if (problem->blocks[i].bytes < bytes) {
        free(problem->blocks[i].memory);
        problem->blocks[i].memory = calloc(bytes, 1);
        problem->blocks[i].bytes = problem->blocks[i].memory ? bytes : 0;
    }
    return problem->blocks[i].memory;
}

void *pfx_give(pfx_problem *problem, pfx_role role, uint32_t element_bytes, uint64_t count) {
    void *data = pfx_problem_memory(problem, count * element_bytes);
    problem->arrays[role] = (pfx_problem_array){
        .data = data, .element_bytes = element_bytes, .room = count, .count = count};
    return data;
}

typedef struct keys {
    const pfx_problem_array *array;
    pfx_keys kind;
    uint32_t bits;
} keys;

static void make_keys(const pfx_piece *piece) {
    const keys *wanted = piece->context;
    const pfx_problem_array *array = wanted->array;
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        memcpy((char *)array->data + i * array->element_bytes,
               &(uint64_t){pfx_key(wanted->kind, wanted->bits, i, array->count)},
               array->element_bytes);
}

void *pfx_give_keys(pfx_problem *problem, pfx_role role, pfx_keys kind, uint32_t bits,
                    uint32_t element_bytes, uint64_t count) {
    void *data = pfx_give(problem, role, element_bytes, count);
    if (data)
        pfx_in_parallel(count, make_keys, &(keys){&problem->arrays[role], kind, bits});
    return data;
}

void pfx_leave_to_judge(pfx_problem *problem, pfx_role role, uint32_t element_bytes, uint64_t count,
                        void *memory) {
    problem->arrays[role] = (pfx_problem_array){.data = memory,
                                                .written = true,
                                                .element_bytes = element_bytes,
                                                .room = count,
                                                .count = count};
}

void *pfx_expect(pfx_problem *problem, pfx_role role, uint32_t element_bytes, uint64_t count) {
    pfx_problem_array *array = &problem->arrays[role];
    pfx_leave_to_judge(problem, role, element_bytes, count,
                       pfx_problem_memory(problem, count * element_bytes));
    array->expected = array->data ? pfx_problem_memory(problem, count * element_bytes) : NULL;
    return array->expected;
}

/* ---- A problem's life ---- */

/* NULL if the primitive has no such option. */
static void *member(const pfx_problem *problem, const char *name) {
    const pfx_primitive *primitive = problem->row->primitive;
    const pfx_option *option = primitive ? pfx_find_option(primitive, name) : NULL;
    return option ? (char *)problem->desc + option->offset : NULL;
}

bool pfx_problem_sets(const pfx_problem *problem, const char *option) {
    const bool *flag = member(problem, option);
    return flag && *flag;
}

pfx_status pfx_begin_problem(pfx_problem *problem, const pfx_bench_row *row,
                             pfx_bench_shape shape) {
    problem->row = row;
    problem->shape = shape;
    problem->count = shape.outer * shape.length * shape.inner;
    problem->blocks_used = 0;
    memset(problem->arrays, 0, sizeof problem->arrays);
    free(problem->desc);
    problem->desc = NULL;
    if (!row->primitive)
        return PFX_SUCCESS;

    if (!(problem->desc = malloc(row->primitive->desc_size)))
        return PFX_NO_MEMORY;
    memcpy(problem->desc, row->desc, row->primitive->desc_size);
    uint64_t *capacity = member(problem, "capacity");
    const char **wgsl = member(problem, "wgsl");
    if (capacity)
        *capacity = problem->count;
    if (wgsl && row->monoid)
        *wgsl = row->monoid->wgsl;
    return PFX_SUCCESS;
}

/* The offsets differ, so that no two arrays are out of line in the same way. */
static void place_arrays(pfx_problem *problem) {
    enum { INPUT_OFFSET = 4, OUTPUT_OFFSET = 12 };
    for (const pfx_port *port = problem->row->primitive->ports; port->role; port++) {
        pfx_problem_array *array = &problem->arrays[port->role];
        if (pfx_problem_sets(problem, "any_offset"))
            array->offset = port->written ? OUTPUT_OFFSET : INPUT_OFFSET;
        if (pfx_problem_sets(problem, "in_place") && problem->arrays[port->in_place_of].data)
            array->in_place_of = port->in_place_of;
    }
}

pfx_status pfx_pose_problem(pfx_problem *problem) {
    PFX_TRY(problem->row->pose(problem));
    if (problem->row->gpu_count) {
        uint32_t *count = pfx_give(problem, PFX_ROLE_COUNT_IN, 4, 1);
        if (!count)
            return PFX_NO_MEMORY;
        *count = (uint32_t)problem->count;
    }
    if (problem->row->primitive)
        place_arrays(problem);
    return PFX_SUCCESS;
}

pfx_status pfx_judge_problem(pfx_problem *problem) {
    const pfx_bench_row *row = problem->row;
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_problem_array *array = &problem->arrays[role];
        if (array->expected)
            PFX_TRY(pfx_compare_large(pfx_role_name(role),
                                      (pfx_footprint){array->element_bytes, array->padding},
                                      array->data, array->expected, array->count));
        else if (array->written && !row->judge)
            return pfx_fail(PFX_ERROR_ARGUMENT, "the row has no judge for %s", pfx_role_name(role));
    }
    return !row->judge || row->judge(problem) ? PFX_SUCCESS
                                              : pfx_fail(PFX_ERROR_DRIVER, "the output is wrong");
}

void pfx_release_problem(pfx_problem *problem) {
    free(problem->desc);
    for (size_t i = 0; i < PFX_PROBLEM_BLOCKS; i++)
        free(problem->blocks[i].memory);
}
