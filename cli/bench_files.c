/* A scan from one .npy file to another, by the host's clock: as a whole run of the command line,
 * and as the reading, the host call and the writing that any program would need. */
#include "bench_rows.h"
#include "check/references/parallel.h"
#include "formats.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

enum { RUNS = 3 };

typedef struct files {
    pfx_bench *bench;
    char in[PFX_CLI_BENCH_PATH_BYTES + 16], out[PFX_CLI_BENCH_PATH_BYTES + 16];
} files;

static pfx_status write_array(const char *path, const pfx_cli_array *array) {
    FILE *file = fopen(path, "wb");
    bool written = file && pfx_cli_write_npy_header(file, array) &&
                   pfx_cli_write_npy(file, &array->layout, array->data, array->count);
    if ((file && fclose(file) != 0) || !written)
        return pfx_fail(PFX_CLI_FAILED, "cannot write %s: %s", path, strerror(errno));
    return PFX_SUCCESS;
}

static pfx_status do_the_parts(void *context) {
    const files *paths = context;
    pfx_cli_array array = {0};
    pfx_status status = pfx_cli_read_array(paths->in, NULL, &array);
    if (status.code == PFX_OK)
        status = pfx_scan(paths->bench->device, &(pfx_scan_desc){0}, array.data, array.data,
                          array.count);
    if (status.code == PFX_OK)
        status = write_array(paths->out, &array);
    free(array.memory);
    return status;
}

static pfx_status run_the_command(void *context) {
    const files *paths = context;
    const pfx_bench *bench = paths->bench;
    const pfx_report *gpu = pfx_device_report(bench->device);
    const char *backend = gpu->backend == PFX_BACKEND_VULKAN ? "vulkan" : "webgpu";
    const char *arguments[] = {bench->program, "scan",      paths->in, "-o",
                               paths->out,     "--backend", backend,   "--device",
                               gpu->name,      "--type",    "u32",     NULL};
    pid_t child = 0;
    int outcome = posix_spawnp(&child, bench->program, NULL, NULL, (char **)arguments, environ);
    if (outcome != 0 || waitpid(child, &outcome, 0) != child || outcome != 0)
        return pfx_fail(PFX_CLI_FAILED, "'%s scan' failed", bench->program);
    return PFX_SUCCESS;
}

static pfx_status verify(const char *path, const void *expected, size_t count) {
    pfx_cli_array array = {0};
    pfx_status status = pfx_cli_read_array(path, NULL, &array);
    if (status.code == PFX_OK && (array.count != count || array.layout.bytes != 4))
        status = pfx_fail(PFX_CLI_FAILED, "the output has the wrong size");
    if (status.code == PFX_OK)
        status = pfx_compare_large("out", (pfx_footprint){.bytes = 4}, array.data, expected, count);
    free(array.memory);
    return status;
}

/* The median leaves out a first run that has to compile. Each run makes a new file, since
 * replacing one would add the time to free the old one's pages, and may force the new to disk. */
static pfx_status time_runs(pfx_status (*scan)(void *paths), files *paths, double *microseconds) {
    double times[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        (void)remove(paths->out);
        PFX_TRY(pfx_bench_time_calls(scan, paths, 1, &times[i]));
    }
    *microseconds = pfx_bench_median(times, RUNS);
    return PFX_SUCCESS;
}

enum { PARTS, COMMAND };

static pfx_status measure_files(pfx_bench *bench, pfx_problem *problem, const char *folder,
                                pfx_measurement *measurement) {
    pfx_reference sum = pfx_builtin_reference(PFX_U32, PFX_ADD);
    uint64_t count = problem->count;
    void *in = pfx_problem_memory(problem, 4 * count);
    void *expected = pfx_problem_memory(problem, 4 * count);
    if (!in || !expected)
        return PFX_NO_MEMORY;
    pfx_reference_generate_large(&sum, 1, count, in);
    pfx_element total = sum.identity;
    pfx_reference_run_large(&sum, &(pfx_reference_fold){.in = in, .out = expected, .count = count},
                            &total);

    files paths = {.bench = bench};
    (void)snprintf(paths.in, sizeof paths.in, "%s/in.npy", folder);
    (void)snprintf(paths.out, sizeof paths.out, "%s/out.npy", folder);
    pfx_cli_array array = {.layout = pfx_cli_scalar_layout(PFX_U32), .count = count, .data = in};
    pfx_status status = write_array(paths.in, &array);
    if (status.code == PFX_OK)
        status = time_runs(problem->row->data == PARTS ? do_the_parts : run_the_command, &paths,
                           &measurement->microseconds);
    if (status.code == PFX_OK)
        status = verify(paths.out, expected, count);
    (void)remove(paths.in);
    (void)remove(paths.out);
    measurement->bytes = 8 * count;
    return status;
}

static pfx_status measure(pfx_bench *bench, pfx_problem *problem, pfx_measurement *measurement) {
    return pfx_cli_measure_in_folder(bench, problem, measure_files, measurement);
}

const pfx_bench_row pfx_cli_file_rows[] = {
    {"files/parts", "1000 2^28", .data = PARTS, .measure = measure},
    {"files/command", "1000 2^28", .data = COMMAND, .measure = measure},
    {0},
};
