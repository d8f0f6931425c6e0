/* Times the problems of row.h with the C library. */
#ifndef PFX_BENCH_BENCH_H
#define PFX_BENCH_BENCH_H

#include "bench/row.h"
#include "runtime/runtime.h"

enum { PFX_BENCH_MAX_RUNS = 101 };

/* A device, with buffers that outlast a case. */
typedef struct pfx_bench {
    pfx_open_desc open;
    const char *program; /* The command line, as it was started. */
    bool on_host;        /* Time calls on host arrays in place of jobs. */
    pfx_device *device;

    /* The bench's own. */
    const char *tuning;
    uint32_t disabled;
    pfx_buffer *buffers[PFX_ROLE_END];
    pfx_plan *copy, *spoil;
    double last_busy;
} pfx_bench;

/* Leave at zero what does not apply. */
typedef struct pfx_measurement {
    double microseconds;
    uint64_t bytes;       /* That must be read and written at the least. */
    double scratch_share; /* Of the input's size. */
} pfx_measurement;

/* Poses, runs and judges a problem that has been begun, or hands it to its row's `measure`. */
pfx_status pfx_measure_problem(pfx_bench *bench, pfx_problem *problem,
                               pfx_measurement *measurement);

/* For a row's `measure`: poses the problem, and times its primitive's call on host arrays. */
pfx_status pfx_measure_host_call(pfx_bench *bench, pfx_problem *problem,
                                 pfx_measurement *measurement);

/* Times by the host's clock a function that solves a posed problem in host memory, and judges it.
 */
typedef pfx_status pfx_host_solver(pfx_bench *bench, pfx_problem *problem);
pfx_status pfx_time_on_host(pfx_bench *bench, pfx_problem *problem, pfx_host_solver *solve,
                            pfx_measurement *measurement);

/* The row "copy/u32", in the place of `problem`, as a baseline for other tables. */
pfx_status pfx_measure_copy(pfx_bench *bench, pfx_problem *problem, uint64_t words,
                            pfx_measurement *measurement);

/* ---- The device ---- */

/* Opens the device unless it is open with these features disabled. `tuning` may be NULL. */
pfx_status pfx_bench_open(pfx_bench *bench, uint32_t disable, const char *tuning);

void pfx_bench_close(pfx_bench *bench);

/* The start of a role's buffer, with `bytes` rounded up to 4. Growing it loses its contents. */
pfx_status pfx_bench_buffer(pfx_bench *bench, pfx_role role, uint64_t bytes, pfx_range *range);

/* ---- Time ---- */

/* Warms the clocks and gives the median GPU time of one run of a job. */
pfx_status pfx_bench_time(pfx_bench *bench, pfx_job *job, uint64_t count, double *microseconds);

/* Since some fixed moment. */
double pfx_bench_seconds(void);

/* The median time of `runs` calls by the host's clock, for at most PFX_BENCH_MAX_RUNS. */
pfx_status pfx_bench_time_calls(pfx_status (*call)(void *context), void *context, size_t runs,
                                double *microseconds);

double pfx_bench_median(double *values, size_t count);

#endif
