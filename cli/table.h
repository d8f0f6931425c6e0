/* Works out how a text file is laid out: its separator, its header, and where its numbers start. */
#ifndef PFX_CLI_TABLE_H
#define PFX_CLI_TABLE_H

#include "formats.h"
#include "rows.h"

typedef struct pfx_cli_table {
    const char *body; /* The first row of data. */
    char separator;
    bool has_names;          /* A row above the body names the columns. */
    const char *below_names; /* Where that row ends. */

    /* The counts of that row, or else of the first, as in pfx_cli_rows. They are 0 for a list,
     * whose lines may hold any number of numbers. */
    size_t fields, filled;

    size_t columns[PFX_CLI_MAX_COLUMNS]; /* Those of the request, counted from 0. */
} pfx_cli_table;

/* `rows` is for its own use. */
pfx_status pfx_cli_find_table(const pfx_cli_file *file, const pfx_cli_request *request,
                              pfx_cli_rows *rows, pfx_cli_table *table);

/* Tells the user which lines of a file that has been read were taken as its header. */
void pfx_cli_report_header(const pfx_cli_file *file);

/* Whether the current field is one of `words`, in any letter case. NULL ends them. */
bool pfx_cli_field_is(const pfx_cli_rows *rows, const char *const *words);

#endif
