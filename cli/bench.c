#include "bench_report.h"
#include "bench_rows.h"
#include "command.h"
#include "progress.h"

#include <inttypes.h>

static const pfx_bench_row *const own_tables[] = {pfx_cli_store_rows, pfx_cli_file_rows, NULL};

static pfx_bench_result run_case(pfx_bench *bench, pfx_problem *problem,
                                 const pfx_bench_case *bench_case, const char *tuning) {
    const pfx_bench_row *row = bench_case->row;
    pfx_bench_result result = {
        .bench_case = bench_case,
        .count = bench_case->count,
        .tuning = tuning,
        .status = pfx_bench_open(bench, row->disable, tuning),
    };
    if (result.status.code != PFX_OK)
        return result;
    bool is_software = pfx_device_report(bench->device)->kind == PFX_DEVICE_SOFTWARE;
    result.status = pfx_begin_problem(
        problem, row, is_software ? pfx_shape_for_software(bench_case->shape) : bench_case->shape);
    result.count = problem->count;
    if (result.status.code == PFX_OK)
        result.status = pfx_measure_problem(bench, problem, &result.measurement);
    if (result.status.code == PFX_ERROR_DEVICE_LOST)
        pfx_bench_close(bench);
    return result;
}

static pfx_status run_cases(const pfx_cli_call *call, size_t total, pfx_bench *bench,
                            pfx_problem *problem, pfx_bench_report *report) {
    const char *path;
    for (size_t i = 0; (path = pfx_cli_given_nth(call, "beside", i)); i++)
        PFX_TRY(pfx_report_add_peer(report, path));
    PFX_TRY(pfx_bench_open(bench, 0, NULL));
    PFX_TRY(pfx_report_begin(report, pfx_device_report(bench->device)));

    size_t done = 0;
    size_t failures = 0;
    for (pfx_bench_case next = {.more_tables = own_tables};
         pfx_next_bench_case(call->operand, &next); done++) {
        for (size_t i = 0; i == 0 || pfx_cli_given_nth(call, "tune", i); i++) {
            pfx_cli_progress(next.name, done, total);
            pfx_bench_result result =
                run_case(bench, problem, &next, pfx_cli_given_nth(call, "tune", i));
            pfx_cli_end_progress();
            PFX_TRY(pfx_report_add(report, &result));
            failures += result.status.code != PFX_OK && !pfx_is_left_out(&result);
        }
    }
    PFX_TRY(pfx_report_end(report));
    return failures ? pfx_fail(PFX_CLI_FAILED, "%zu of the timings failed", failures) : PFX_SUCCESS;
}

static pfx_status run_bench(const pfx_cli_call *call) {
    bool listing = pfx_cli_given(call, "list") != NULL;
    size_t total = 0;
    for (pfx_bench_case next = {.more_tables = own_tables};
         pfx_next_bench_case(call->operand, &next); total++)
        if (listing)
            fprintf(call->out, "%s %" PRIu64 "\n", next.name, next.count);
    if (total == 0)
        return pfx_fail(PFX_CLI_USAGE, "no case matches '%s'; 'prefixa bench --list' names them",
                        call->operand);
    if (listing)
        return PFX_SUCCESS;

    pfx_bench bench = {.open = call->open,
                       .program = call->program,
                       .on_host = pfx_cli_given(call, "host") != NULL};
    pfx_bench_report report = pfx_cli_given(call, "json")
                                  ? (pfx_bench_report){.table = stderr, .json = call->out}
                                  : (pfx_bench_report){.table = call->out};
    report.on_host = bench.on_host;
    pfx_problem problem = {0};
    pfx_status status = run_cases(call, total, &bench, &problem, &report);
    pfx_report_release(&report);
    pfx_release_problem(&problem);
    pfx_bench_close(&bench);
    return status;
}

const pfx_cli_command pfx_cli_bench = {
    .name = "bench",
    .operand = "FILTER",
    .summary = "Time the cases that match FILTER, such as scan/u32,reduce/*/2^28",
    .options = {{"json", NULL, "print JSON, and the table on standard error"},
                {"list", NULL, "print each case's name and count, and stop"},
                {"host", NULL, "time calls on host arrays, by the host's clock"},
                {"beside", "FILE", "compare with another contender's JSON; repeatable"},
                {"tune", "A=1,B=2", "run each case with this tuning; repeatable"}},
    .always_compiles = true,
    .run = run_bench,
};
