/* What comes before the first run, by the host's clock. */
#ifndef PFX_BENCH_SETUP_H
#define PFX_BENCH_SETUP_H

#include "bench/bench.h"

/* Bits of such a row's `data`. */
enum {
    PFX_SETUP_PAIRS = 1 << 0,       /* A sort of pairs. Otherwise it is a scan. */
    PFX_SETUP_OPENING = 1 << 1,     /* Opening the device is timed too. */
    PFX_SETUP_OWN_SCRATCH = 1 << 2, /* The job allocates it. Otherwise it is the caller's. */
};

/* Times planning, on a new device, what an earlier one has compiled. */
pfx_status pfx_measure_start(pfx_bench *bench, pfx_problem *problem, pfx_measurement *measurement);

#endif
