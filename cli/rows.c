#include "rows.h"

#include <string.h>
#include <sys/param.h>

static const char *skip_blanks(const char *at) {
    while (pfx_cli_is_blank(*at))
        at++;
    return at;
}

bool pfx_cli_is_formula_error(const char *text) {
    if (*text != '#')
        return false;
    size_t letters = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const char *end = text + 1 + letters;
    bool is_marked = letters > 0 && (*end == '!' || *end == '?');
    return (is_marked || (letters == 3 && strncmp(text, "#N/A", 4) == 0)) &&
           (pfx_cli_ends_line(end[is_marked]) || strchr(",; \t", end[is_marked]));
}

/* A # that is a whole field names a column of row numbers. */
static bool is_comment(const char *at) {
    return *at == '#' && at[1] != ',' && at[1] != ';' && !pfx_cli_is_formula_error(at);
}

const char *pfx_cli_skip_comments(const char *at) {
    for (;;) {
        const char *first = skip_blanks(at);
        if (is_comment(first))
            first += strcspn(first, PFX_CLI_LINE_ENDS);
        if (!pfx_cli_ends_line(*first))
            return at;
        if (!*first)
            return first;
        at = first + 1;
    }
}

pfx_status pfx_cli_bad_row(const pfx_cli_file *file, const char *row, const char *problem) {
    return pfx_cli_bad_token(file, row, strcspn(row, PFX_CLI_LINE_ENDS), problem);
}

void pfx_cli_start_rows(pfx_cli_rows *rows, const char *at, char separator) {
    pfx_cli_end_rows(rows);
    *rows = (pfx_cli_rows){.at = at, .separator = separator};
    csv_init(&rows->parser, 0);
    csv_set_delim(&rows->parser, (unsigned char)separator);
}

void pfx_cli_end_rows(pfx_cli_rows *rows) {
    csv_free(&rows->parser);
    free(rows->copy);
}

bool pfx_cli_next_row(pfx_cli_rows *rows) {
    if (rows->problem)
        return false;
    rows->row = rows->at = pfx_cli_skip_comments(rows->at);
    rows->fields = rows->filled = 0;
    return rows->in_row = *rows->at != '\0';
}

static bool stop(pfx_cli_rows *rows, const char *problem) {
    rows->problem = problem;
    return rows->in_row = false;
}

static const char bad_quotes[] = "has a quoted field that does not end at its closing quote";

static bool next_word(pfx_cli_rows *rows) {
    const char *start = skip_blanks(rows->at), *end = start;
    if (is_comment(start))
        start = end += strcspn(start, PFX_CLI_LINE_ENDS);
    rows->at = start;
    if (pfx_cli_ends_line(*start))
        return rows->in_row = false;
    rows->is_quoted = *start == '"';
    if (rows->is_quoted) {
        start++;
        end = start + strcspn(start, "\"" PFX_CLI_LINE_ENDS);
        if (*end != '"' || !(pfx_cli_is_blank(end[1]) || pfx_cli_ends_line(end[1])))
            return stop(rows, bad_quotes);
    } else {
        while ((unsigned char)*end > ' ' || !(pfx_cli_is_blank(*end) || pfx_cli_ends_line(*end)))
            end++;
    }
    rows->field = start;
    rows->length = (size_t)(end - start);
    rows->at = end + rows->is_quoted;
    return true;
}

/* libcsv's own copy lasts only for the call. */
static void keep_field(void *text, size_t length, void *context) {
    pfx_cli_rows *rows = context;
    if (length >= rows->capacity) {
        free(rows->copy);
        rows->copy = malloc(rows->capacity = 2 * length + 1);
    }
    if (!rows->copy) {
        stop(rows, "is too long for the host's memory");
        return;
    }
    rows->field = memcpy(rows->copy, text, length);
    rows->copy[length] = '\0';
    rows->length = length;
}

static void end_row(int line_end, void *context) {
    (void)line_end;
    ((pfx_cli_rows *)context)->in_row = false;
}

/* libcsv is fed up to each byte that might end a field, until it gives one. */
static bool next_separated(pfx_cli_rows *rows) {
    const char *first = rows->at;
    while (pfx_cli_is_blank(*first) && *first != rows->separator)
        first++;
    /* A stray quote, as in 5" nail, is text. After an opening quote it could swallow rows. */
    rows->is_quoted = *first == '"';
    csv_set_opts(&rows->parser, rows->is_quoted ? CSV_STRICT : 0);

    for (rows->field = NULL; !rows->field;) {
        const char *end = rows->at;
        while (*end != rows->separator && !pfx_cli_ends_line(*end))
            end++;
        size_t length = (size_t)(end - rows->at) + (*end != '\0');
        /* Its buffer grows by a fixed step, which would make a long field slow. */
        csv_set_blk_size(&rows->parser, MAX(length, csv_get_buffer_size(&rows->parser)) + 1);
        csv_parse(&rows->parser, rows->at, length, keep_field, end_row, rows);
        if (!*end)
            csv_parse(&rows->parser, "\n", 1, keep_field, end_row, rows);
        rows->at += length;
        if (rows->problem)
            return false;
        if (csv_error(&rows->parser) > CSV_EPARSE)
            return stop(rows, "is too long for the host's memory");
        if (csv_error(&rows->parser) || (!*end && !rows->field))
            return stop(rows, bad_quotes);
    }
    return true;
}

bool pfx_cli_next_field(pfx_cli_rows *rows) {
    if (!rows->in_row ||
        !(rows->separator == PFX_CLI_SPACES ? next_word(rows) : next_separated(rows)))
        return false;
    for (; rows->length > 0 && pfx_cli_is_blank(*rows->field); rows->length--)
        rows->field++;
    while (rows->length > 0 && pfx_cli_is_blank(rows->field[rows->length - 1]))
        rows->length--;
    rows->fields++;
    if (rows->length > 0)
        rows->filled = rows->fields;
    return true;
}
