/* Benchmark rows, and the problems that they pose. A problem is a primitive's descriptor, its
 * inputs in host memory, and the means to judge its outputs. It knows no GPU, so every contender
 * gets the same data and the same judge. The build finds each `const pfx_bench_row pfx_NAME_rows[]`
 * in the bench/ folder of a block or primitive. */
#ifndef PFX_BENCH_ROW_H
#define PFX_BENCH_ROW_H

#include "bench/keys.h"

#include <prefixa/core.h>
#include <prefixa/prefixa.h>

typedef struct pfx_problem pfx_problem;
struct pfx_bench;
struct pfx_measurement;
struct pfx_reference;

/* A case for each shape, named "NAME/SHAPE". A table ends with a row without a name. */
typedef struct pfx_bench_row {
    const char *name;

    /* Such as "2^10 2^20-3 1000003", "32768x1000" for (outer, length), or "8x2048x2^11" for
     * (outer, length, inner). NULL for one case, named NAME. */
    const char *shapes;

    const pfx_primitive *primitive;
    const void *desc;                   /* Without its capacity. */
    const struct pfx_reference *monoid; /* If not NULL, it gives the descriptor its `wgsl`. */
    bool gpu_count;                     /* The count is read from `count_in`. */
    uint32_t disable; /* pfx_feature bits. A change from the row before opens the device anew. */

    /* Makes the inputs and says what is expected. It may change the descriptor and the count. */
    pfx_status (*pose)(pfx_problem *problem);
    bool (*judge)(pfx_problem *problem); /* For outputs of pfx_leave_to_judge. */
    uint32_t data;                       /* For those two: usually a distribution. */
    const void *spec;                    /* Whatever else they need. */

    /* For a row that is not one job on the GPU, and so has no peers. It fails if the output of what
     * it timed is wrong. PFX_ERROR_LIMIT and PFX_ERROR_UNSUPPORTED leave the case out. */
    pfx_status (*measure)(struct pfx_bench *bench, pfx_problem *problem,
                          struct pfx_measurement *measurement);
} pfx_bench_row;

/* Follows the name and shapes of a row: PFX_ROW_OF(scan, pfx_scan_desc, .exclusive = true). */
#define PFX_ROW_OF(name, type, ...)                                                                \
    .primitive = &pfx_##name##_declaration, .desc = &(const type) {                                \
        __VA_ARGS__                                                                                \
    }

#define PFX_BENCH_POWERS "2^10 2^12 2^14 2^16 2^18 2^20 2^22 2^24 2^26 2^28"
#define PFX_BENCH_ON_HOST "1 1000 1000003 2^28"

/* For the rule that no length is much slower than the next power of two. */
#define PFX_BENCH_RAGGED "2^6-3 2^6 2^10-3 2^16-3 2^20-3 2^24-3"

typedef struct pfx_bench_shape {
    uint64_t outer, length, inner;
} pfx_bench_shape;

typedef struct pfx_problem_array {
    void *data;     /* An input's elements, or where a contender puts an output's. */
    void *expected; /* NULL for an input, and for an output that is left to the row's judge. */
    bool written;
    uint32_t element_bytes; /* 0 if the problem has no such array. */
    uint64_t padding;       /* As in pfx_footprint. */
    uint64_t room;          /* The elements that its buffer holds. */
    uint64_t count;         /* Those that matter. Lower it for an output that is not filled. */
    uint32_t offset;        /* The bytes before it in its buffer, with `any_offset`. */
    pfx_role in_place_of;   /* The input whose buffer it shares, with `in_place`. */
} pfx_problem_array;

enum { PFX_PROBLEM_BLOCKS = 16 };

struct pfx_problem {
    const pfx_bench_row *row;
    pfx_bench_shape shape;
    uint64_t count; /* For pfx_run: at first the product of the shape. */
    void *desc;     /* A copy of the row's, with that as its capacity. */
    pfx_problem_array arrays[PFX_ROLE_END];

    /* Later problems reuse this memory, since fresh gigabytes are slow to touch. */
    size_t blocks_used;
    struct {
        void *memory;
        uint64_t bytes;
    } blocks[PFX_PROBLEM_BLOCKS];
};

/* ---- For `pose`. Each gives memory that lasts as long as the problem, or NULL. ---- */

PFX_LINKAGE void *pfx_problem_memory(pfx_problem *problem, uint64_t bytes);

/* An input, to be filled in. */
PFX_LINKAGE void *pfx_give(pfx_problem *problem, pfx_role role, uint32_t element_bytes,
                           uint64_t count);

/* An input that is filled already, with keys of `bits` bits. */
PFX_LINKAGE void *pfx_give_keys(pfx_problem *problem, pfx_role role, pfx_keys kind, uint32_t bits,
                                uint32_t element_bytes, uint64_t count);

/* What an output must hold, to be filled in. */
PFX_LINKAGE void *pfx_expect(pfx_problem *problem, pfx_role role, uint32_t element_bytes,
                             uint64_t count);

/* An output that the row's judge will find in `memory`. That may be an input's, which contenders
 * have copied by then. */
PFX_LINKAGE void pfx_leave_to_judge(pfx_problem *problem, pfx_role role, uint32_t element_bytes,
                                    uint64_t count, void *memory);

/* ---- For contenders ---- */

/* Sets all but the arrays. `problem` is zero, or an earlier one. */
PFX_LINKAGE pfx_status pfx_begin_problem(pfx_problem *problem, const pfx_bench_row *row,
                                         pfx_bench_shape shape);
PFX_LINKAGE pfx_status pfx_pose_problem(pfx_problem *problem);

/* Whether the descriptor has this option, a bool, and it is true. */
PFX_LINKAGE bool pfx_problem_sets(const pfx_problem *problem, const char *option);

/* Once each output's `data` holds the contender's results. */
PFX_LINKAGE pfx_status pfx_judge_problem(pfx_problem *problem);
PFX_LINKAGE void pfx_release_problem(pfx_problem *problem);

/* Of the elements that matter. */
static inline uint64_t pfx_array_bytes(const pfx_problem_array *array) {
    return array->count * array->element_bytes;
}

#endif
