/* Results as a table or as JSON, beside those of peers.
 *
 * Every contender writes {"contender", "device", "results": [{"name", "count", "microseconds"}]},
 * with "error" in place of "microseconds" where a case failed. This one adds "primitive". */
#ifndef PFX_CLI_BENCH_REPORT_H
#define PFX_CLI_BENCH_REPORT_H

#include "bench/bench.h"
#include "bench/cases.h"

#include <cJSON.h>
#include <stdio.h>

/* Set `table` and, if it is wanted, `json`. Leave the rest zero. */
typedef struct pfx_bench_report {
    FILE *table, *json;
    bool on_host; /* Set it if the calls are on host arrays. */
    cJSON *peers, *document, *results;
} pfx_bench_report;

typedef struct pfx_bench_result {
    const pfx_bench_case *bench_case;
    uint64_t count;     /* Less than the case's if it was shrunk. */
    const char *tuning; /* May be NULL. */
    pfx_status status;
    pfx_measurement measurement;
} pfx_bench_result;

/* True if the case does not suit the device, which is no failure. */
bool pfx_is_left_out(const pfx_bench_result *result);

pfx_status pfx_report_add_peer(pfx_bench_report *report, const char *path);
pfx_status pfx_report_begin(pfx_bench_report *report, const pfx_report *device);

/* A table's rows are written at once, so that an interrupted run leaves its figures. */
pfx_status pfx_report_add(pfx_bench_report *report, const pfx_bench_result *result);
pfx_status pfx_report_end(pfx_bench_report *report);
void pfx_report_release(pfx_bench_report *report);

#endif
