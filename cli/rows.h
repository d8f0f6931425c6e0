/* Splits text into rows and fields. Blank lines and comments are passed over. */
#ifndef PFX_CLI_ROWS_H
#define PFX_CLI_ROWS_H

#include "file.h"

#include <csv.h>

#define PFX_CLI_LINE_ENDS "\r\n"

/* As a separator, this stands for any run of white space within a line. */
enum { PFX_CLI_SPACES = ' ' };

typedef struct pfx_cli_rows {
    const char *row; /* Where the current row starts in the text. */
    size_t fields;   /* How many of its fields have been read. */
    size_t filled;   /* The same, up to the last that was not empty. */

    /* The current field, without its quotes and the white space around it. */
    const char *field;
    size_t length;
    bool is_quoted;

    const char *problem; /* Why reading stopped early, to follow the row in a message. */

    const char *at;
    char separator;
    bool in_row;
    struct csv_parser parser;
    char *copy;
    size_t capacity;
} pfx_cli_rows;

/* Goes to the row at `at`, in text that ends with a zero. `rows` starts as {0}, and may be started
 * any number of times before it is ended. */
void pfx_cli_start_rows(pfx_cli_rows *rows, const char *at, char separator);
void pfx_cli_end_rows(pfx_cli_rows *rows);

/* Each gives false at the end, and after a problem. Read all of a row before the next. */
bool pfx_cli_next_row(pfx_cli_rows *rows);
bool pfx_cli_next_field(pfx_cli_rows *rows);

/* The start of the first line from `at` on that is neither blank nor a comment. */
const char *pfx_cli_skip_comments(const char *at);

/* Whether the text starts with what a spreadsheet shows for a failed formula, such as #DIV/0!. */
bool pfx_cli_is_formula_error(const char *text);

/* Gives "FILE:line: 'the line at row' problem". */
pfx_status pfx_cli_bad_row(const pfx_cli_file *file, const char *row, const char *problem);

static inline bool pfx_cli_is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

static inline bool pfx_cli_ends_line(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

#endif
