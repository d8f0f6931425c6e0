/* Cases that nobody has tuned to. A seed picks, for each primitive, some of its rows, and so their
 * types and distributions. It gives each a new shape: a small one and a large one in turn. */
#ifndef PFX_BENCH_DRAW_H
#define PFX_BENCH_DRAW_H

#include "bench/row.h"

enum { PFX_DRAWS = 8 }; /* For each primitive. */

typedef struct pfx_draw {
    uint64_t seed;
    const pfx_primitive *primitive;
    uint32_t index; /* Below PFX_DRAWS. */
} pfx_draw;

/* Which of the primitive's `rows` the draw falls on. */
size_t pfx_draw_row(pfx_draw draw, size_t rows);

/* A relative of one of the row's own shapes. It has as many dimensions, and at most as many
 * elements as the largest. */
pfx_bench_shape pfx_draw_shape(pfx_draw draw, const pfx_bench_shape *shapes, size_t shape_count);

#endif
