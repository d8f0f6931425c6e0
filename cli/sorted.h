/* What merge and search share: two inputs, of which one or both must be sorted. */
#ifndef PFX_CLI_SORTED_H
#define PFX_CLI_SORTED_H

#include "work.h"

/* Reads a sorted array from `path` to `side`, and IN to `in`. Both get one type: the wider if they
 * are of one kind, or else i64 for integers and f64 for any others. */
pfx_status pfx_cli_read_sorted_pair(pfx_cli_work *work, const char *path);

/* The index of the first number that should come before its predecessor, or else the count. It
 * heeds --descending. */
size_t pfx_cli_sorted_until(const pfx_cli_call *call, const pfx_cli_array *array);

pfx_status pfx_cli_expect_sorted(const pfx_cli_call *call, const char *path,
                                 const pfx_cli_array *array);

#endif
