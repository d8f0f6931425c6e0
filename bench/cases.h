/* The rows of every table, spread into one case for each shape. */
#ifndef PFX_BENCH_CASES_H
#define PFX_BENCH_CASES_H

#include "bench/row.h"

typedef struct pfx_bench_case {
    /* Tables to walk after those that the build found, ending with NULL. May itself be NULL. */
    const pfx_bench_row *const *more_tables;

    char name[128];
    pfx_bench_shape shape;
    uint64_t count; /* The shape's product. */
    const pfx_bench_row *row;

    /* Where the search goes on. */
    size_t table;
    const char *shapes_left;
    uint32_t draws_done; /* Of the row's primitive. */
} pfx_bench_case;

/* Moves on to the next case that `filter` selects, starting from a zeroed case. False at the end.
 * The filter is as in pfx_filter_selects. If it starts with "drawn-SEED/", the cases are those that
 * draw.h gives for that seed, and their names start likewise. */
bool pfx_next_bench_case(const char *filter, pfx_bench_case *current);

/* A processor that plays a GPU would take minutes over the full shapes. */
pfx_bench_shape pfx_shape_for_software(pfx_bench_shape shape);

#endif
