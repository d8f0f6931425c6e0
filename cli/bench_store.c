/* Starting with a warm store: one in a folder, which an earlier device has filled. */
#include "bench/setup.h"
#include "bench_rows.h"
#include "command.h"
#include "store.h"

#include <errno.h>
#include <stdlib.h>

pfx_status pfx_cli_measure_in_folder(pfx_bench *bench, pfx_problem *problem,
                                     pfx_cli_folder_measure *measure,
                                     pfx_measurement *measurement) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char folder[PFX_CLI_BENCH_PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%s/prefixa-XXXXXX", parent);
    if (!mkdtemp(folder))
        return pfx_fail(PFX_CLI_FAILED, "cannot make a folder in %s: %s; set TMPDIR", parent,
                        strerror(errno));
    pfx_status status = measure(bench, problem, folder, measurement);
    pfx_cli_trim_store(folder, 0);
    (void)remove(folder);
    return status;
}

static pfx_status measure_with_store(pfx_bench *bench, pfx_problem *problem, const char *folder,
                                     pfx_measurement *measurement) {
    bench->open.options.store = pfx_cli_folder_store(folder);
    pfx_status status = pfx_measure_start(bench, problem, measurement);
    bench->open.options.store = (pfx_store){0};
    pfx_bench_close(bench);
    return status;
}

static pfx_status measure(pfx_bench *bench, pfx_problem *problem, pfx_measurement *measurement) {
    if (pfx_device_report(bench->device)->backend != PFX_BACKEND_VULKAN)
        return pfx_fail(PFX_ERROR_UNSUPPORTED, "only Vulkan uses a store");
    return pfx_cli_measure_in_folder(bench, problem, measure_with_store, measurement);
}

const pfx_bench_row pfx_cli_store_rows[] = {
    {"setup/plan/warm-store", .measure = measure},
    {"setup/plan/warm-store/pairs", .data = PFX_SETUP_PAIRS, .measure = measure},
    {"setup/open-and-plan/warm-store", .data = PFX_SETUP_OPENING, .measure = measure},
    {0},
};
