/* What benchmarks are made of. The build finds each `const pfx_bench_row pfx_NAME_rows[]`. */
#ifndef PFX_BENCH_BENCH_H
#define PFX_BENCH_BENCH_H

#include "runtime/runtime.h"

enum { PFX_BENCH_SLOTS = 8, PFX_BENCH_MAX_RUNS = 101, PFX_BENCH_PATH_BYTES = 1024 };

/* A device, with memory that outlasts a case so that later cases can reuse their data. */
typedef struct pfx_bench {
    pfx_open_desc open;
    const char *program; /* The command line, as it was started. */
    pfx_device *device;
    char folder[PFX_BENCH_PATH_BYTES]; /* Empty before pfx_bench_make_folder. */

    /* The bench's own. */
    const char *tuning;
    uint32_t disabled;
    struct {
        void *memory;
        uint64_t bytes;
        pfx_buffer *buffer;
    } slots[PFX_BENCH_SLOTS];
    char held[64];
    uint64_t held_count;
    pfx_plan *copies[2];
    double last_busy;
} pfx_bench;

/* Leave at zero what does not apply. */
typedef struct pfx_measurement {
    double microseconds;
    uint64_t bytes;       /* That must be read and written at the least. */
    double scratch_share; /* Of the input's size. */
} pfx_measurement;

/* A case for each length, named "NAME/LENGTH". A table ends with a row without a name. */
typedef struct pfx_bench_row {
    const char *name;
    const char *lengths; /* Such as "2^10 2^20-3 1000003". NULL for one case, named NAME. */

    /* Fails if the output of what it timed is wrong. PFX_ERROR_LIMIT and PFX_ERROR_UNSUPPORTED
     * leave the case out. */
    pfx_status (*measure)(pfx_bench *bench, const void *spec, uint64_t count,
                          pfx_measurement *measurement);
    const void *spec;
    uint32_t disable; /* pfx_feature bits. A change from the row before opens the device anew. */
} pfx_bench_row;

/* For the rule that no length is much slower than the next power of two. */
#define PFX_BENCH_RAGGED "2^6-3 2^6 2^10-3 2^16-3 2^20-3 2^24-3"

/* The row "copy/u32", as a baseline for other tables. */
pfx_status pfx_measure_copy(pfx_bench *bench, uint64_t words, pfx_measurement *measurement);

/* ---- The device ---- */

/* Opens the device unless it is open with these features disabled. `tuning` may be NULL. */
pfx_status pfx_bench_open(pfx_bench *bench, uint32_t disable, const char *tuning);

/* Closes the device. Host memory stays until pfx_bench_release. */
void pfx_bench_close(pfx_bench *bench);
void pfx_bench_release(pfx_bench *bench);

/* ---- Data ---- */

/* The start of a slot's host memory or GPU buffer. Growing either loses its contents. The range
 * has `bytes` rounded up to 4. */
pfx_status pfx_bench_memory(pfx_bench *bench, size_t slot, uint64_t bytes, void **memory);
pfx_status pfx_bench_buffer(pfx_bench *bench, size_t slot, uint64_t bytes, pfx_range *range);

/* Makes `folder` under TMPDIR, once. pfx_bench_release removes it, with any store that it holds. */
pfx_status pfx_bench_make_folder(pfx_bench *bench);

/* The number of elements of the data named `key` that the slots hold: 0 unless it was the last to
 * be declared. Whoever overwrites a slot declares a count of 0 first. */
uint64_t pfx_bench_held(const pfx_bench *bench, const char *key);
void pfx_bench_declare(pfx_bench *bench, const char *key, uint64_t count);

/* The plan of pfx_bench_copy's kernel, which the bench keeps, and its count for `bytes`. */
pfx_status pfx_bench_plan_copy(pfx_bench *bench, bool invert, pfx_plan **plan);
uint64_t pfx_bench_copy_groups(const pfx_bench *bench, uint64_t bytes);

/* Copies between ranges of pfx_bench_buffer on the GPU, in whole vectors of 16 bytes. Inverting
 * the bits is a quick way to spoil an earlier case's output. */
pfx_status pfx_bench_copy(pfx_bench *bench, pfx_range to, pfx_range from, bool invert);

/* ---- Time ---- */

/* Warms the clocks and gives the median GPU time of one run of a job. */
pfx_status pfx_bench_time(pfx_bench *bench, pfx_job *job, uint64_t count, double *microseconds);

/* The same, for a job that lasts only as long as the call. */
pfx_status pfx_bench_time_plan(pfx_bench *bench, pfx_plan *plan, const pfx_buffers *buffers,
                               uint64_t count, double *microseconds);

/* The median time of `runs` calls by the host's clock, for at most PFX_BENCH_MAX_RUNS. */
pfx_status pfx_bench_time_calls(pfx_status (*call)(void *context), void *context, size_t runs,
                                double *microseconds);

double pfx_bench_median(double *values, size_t count);

#endif
