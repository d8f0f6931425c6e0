/* The benchmark's rows that need the command line's own files and store. */
#ifndef PFX_CLI_BENCH_ROWS_H
#define PFX_CLI_BENCH_ROWS_H

#include "bench/bench.h"

enum { PFX_CLI_BENCH_PATH_BYTES = 1024 };

extern const pfx_bench_row pfx_cli_file_rows[], pfx_cli_store_rows[];

typedef pfx_status pfx_cli_folder_measure(pfx_bench *bench, pfx_problem *problem,
                                          const char *folder, pfx_measurement *measurement);

/* Calls `measure` with a new folder under TMPDIR, and then removes that and any store in it. */
pfx_status pfx_cli_measure_in_folder(pfx_bench *bench, pfx_problem *problem,
                                     pfx_cli_folder_measure *measure, pfx_measurement *measurement);

#endif
