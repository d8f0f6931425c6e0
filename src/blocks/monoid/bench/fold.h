/* What the rows of reduce and scan share. */
#ifndef PFX_BLOCKS_MONOID_BENCH_FOLD_H
#define PFX_BLOCKS_MONOID_BENCH_FOLD_H

#include "bench/bench.h"
#include "check/references/reference.h"

#define PFX_FOLD_LENGTHS                                                                           \
    PFX_BENCH_POWERS " 1 " PFX_BENCH_RAGGED " 2^28-3 50021 1000003 10000019 200000033"

/* The row's monoid, or else the built-in one. */
static inline pfx_reference pfx_row_reference(const pfx_bench_row *row, pfx_type type, pfx_op op) {
    return row->monoid ? *row->monoid : pfx_builtin_reference(type, op);
}

#endif
