#include "table.h"

#include "progress.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { MAX_HEADER_ROWS = 100 };

/* Of several in a row, the first is the least likely to be part of a field. */
static const char separators[] = "\t;,";

/* ---- Rows whose separator is not yet known ---- */

typedef struct line {
    const char *start, *end;
    unsigned separators; /* A bit for each that it holds outside quotes. */
} line;

static line line_at(const char *start) {
    line found = {.start = start};
    const char *at = start;
    for (; !pfx_cli_ends_line(*(at += strcspn(at, "\t;,\"#" PFX_CLI_LINE_ENDS))); at++) {
        int before = at > start ? at[-1] : ' ';
        if (*at == '"' && (strchr(separators, before) || before == ' ' || before == '"')) {
            const char *closing = strchr(at + 1, '"');
            at = closing ? closing : at;
        } else if (*at == '#' && pfx_cli_is_blank((char)before) && at[1] == ' ') {
            at += strcspn(at, PFX_CLI_LINE_ENDS) - 1;
        } else if (strchr(separators, *at) && !(*at == '\t' && strchr(";,", before))) {
            found.separators |= 1u << (strchr(separators, *at) - separators);
        }
    }
    found.end = at;
    return found;
}

static line line_after(const char *at) {
    return line_at(pfx_cli_skip_comments(at));
}

static char likeliest(unsigned bits) {
    return (char)(bits ? separators[__builtin_ctz(bits)] : PFX_CLI_SPACES);
}

/* ---- Telling data from words ---- */

bool pfx_cli_field_is(const pfx_cli_rows *rows, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == rows->length && strncasecmp(rows->field, *words, rows->length) == 0)
            return true;
    return false;
}

/* Whether a field that is not empty stands for a number, good or bad. Taking a bad one for a header
 * would drop it, so currencies, accountants' brackets and marks of missing values count too. */
static bool is_number(const pfx_cli_rows *rows) {
    static const char *const words[] = {"inf", "infinity", "nan", "na", "n/a", "null", NULL};
    static const char full_width_digit[] = "\xEF\xBC";
    const char *field = rows->field;
    size_t prefix = 0;
    while (prefix < rows->length && strchr("([<>~$ €£¥−–", field[prefix]))
        prefix++;
    return (prefix < rows->length && isdigit((unsigned char)field[prefix])) ||
           strchr("+-.", *field) || pfx_cli_field_is(rows, words) ||
           pfx_cli_is_formula_error(field) ||
           (strncmp(field, full_width_digit, 2) == 0 && field[2] >= '\x90' && field[2] <= '\x99');
}

typedef struct shape {
    size_t fields, filled, words;
    bool is_data;
} shape;

/* A title may hold a number, as in "Sales of 2024". So a row that starts with a word is data only
 * if it reaches `column`, counted from 0, and, where spaces separate, has a number just there. */
static shape measure(pfx_cli_rows *rows, const char *start, char separator, size_t column) {
    shape found = {0};
    bool has_number = false;
    pfx_cli_start_rows(rows, start, separator);
    for (pfx_cli_next_row(rows); pfx_cli_next_field(rows);) {
        if (rows->length == 0 || !is_number(rows)) {
            found.words += rows->length > 0;
            continue;
        }
        has_number = true;
        found.is_data |= found.words == 0 || rows->fields == column + 1;
    }
    found.is_data |= has_number && separator != PFX_CLI_SPACES && rows->filled > column;
    found.fields = rows->fields;
    found.filled = rows->filled;
    return found;
}

static void set_width(pfx_cli_table *table, shape row) {
    table->fields = row.fields;
    table->filled = row.filled;
}

/* ---- With a column's name: the header is the row that holds it ---- */

/* Counts the fields that are `name` or, if none is, that differ from it only in case. */
static size_t count_name(pfx_cli_rows *rows, const char *start, char separator, const char *name,
                         size_t *column) {
    size_t exact = 0, alike = 0;
    pfx_cli_start_rows(rows, start, separator);
    for (pfx_cli_next_row(rows); pfx_cli_next_field(rows);) {
        if (!pfx_cli_field_is(rows, (const char *const[]){name, NULL}))
            continue;
        bool is_exact = strncmp(rows->field, name, rows->length) == 0;
        if (is_exact || exact == 0)
            *column = rows->fields - 1;
        exact += is_exact;
        alike++;
    }
    return exact ? exact : alike;
}

typedef struct header {
    line line;
    char separator; /* Of the rows below it. */
    char splitter;  /* Of the names. It differs for a lone name, which may hold spaces. */
    size_t column;
} header;

static bool try_splitter(pfx_cli_rows *rows, line candidate, char splitter, const char *name,
                         header *found) {
    size_t column = 0;
    if (count_name(rows, candidate.start, splitter, name, &column) == 0)
        return false;
    *found =
        (header){candidate, (char)(rows->fields > 1 ? splitter : PFX_CLI_SPACES), splitter, column};
    return true;
}

static void try_header(pfx_cli_rows *rows, line candidate, const char *name, header *found) {
    for (unsigned bits = candidate.separators; bits; bits &= bits - 1)
        if (try_splitter(rows, candidate, likeliest(bits), name, found))
            return;
    if (!try_splitter(rows, candidate, '\t', name, found) && !candidate.separators)
        try_splitter(rows, candidate, PFX_CLI_SPACES, name, found);
}

/* numpy.savetxt and many instruments write the names in the last comment. */
static const char *last_comment(const char *at, const char *end) {
    const char *text = NULL;
    for (; (at += strspn(at, " \t\v\f" PFX_CLI_LINE_ENDS)) < end;
         at += strcspn(at, PFX_CLI_LINE_ENDS))
        text = at + strspn(at, "# ");
    return text && !pfx_cli_ends_line(*text) ? text : NULL;
}

/* A title may hold the name too, so the last row with it before the data is the header. */
static bool find_header(const pfx_cli_file *file, pfx_cli_rows *rows, const char *name,
                        header *found) {
    line next = line_after(file->data);
    const char *comment = last_comment(file->data, next.start);
    for (int row = 0; *next.start && row < MAX_HEADER_ROWS; row++, next = line_after(next.end)) {
        if (found->line.start && measure(rows, next.start, found->separator, found->column).is_data)
            break;
        try_header(rows, next, name, found);
    }
    if (!found->line.start && comment)
        try_header(rows, line_at(comment), name, found);
    return found->line.start != NULL;
}

static pfx_status no_such_name(const pfx_cli_file *file, const char *row, const char *name) {
    char problem[128];
    snprintf(problem, sizeof problem, "names no column '%.64s'", name);
    return *row ? pfx_cli_bad_row(file, row, problem)
                : pfx_fail(PFX_CLI_FAILED, "%s is empty, so it %s", file->name, problem);
}

static pfx_status find_by_name(const pfx_cli_file *file, const pfx_cli_request *request,
                               pfx_cli_rows *rows, const header *names, pfx_cli_table *table) {
    const char *start = names->line.start;
    table->body = pfx_cli_skip_comments(names->line.end);
    table->separator = names->separator;
    table->has_names = true;
    table->below_names = names->line.end;
    set_width(table, measure(rows, start, names->splitter, 0));
    for (size_t i = 0; i < request->column_count; i++) {
        const char *name = request->columns[i];
        if (pfx_cli_column_number(name, &table->columns[i]))
            continue;
        size_t count = count_name(rows, start, names->splitter, name, &table->columns[i]);
        if (count == 0)
            return no_such_name(file, start, name);
        if (count > 1)
            return pfx_cli_bad_row(file, start, "has that name twice; give --column a number");
    }
    return PFX_SUCCESS;
}

/* ---- Without one: the header is what comes before the first number ---- */

/* That of the first row of data. The row above it settles which, if it holds several. */
static char find_separator(const pfx_cli_file *file, pfx_cli_rows *rows) {
    line above = {0}, next = line_after(file->data);
    for (int row = 0; *next.start && row <= MAX_HEADER_ROWS; row++, next = line_after(next.end)) {
        unsigned shared = next.separators & above.separators;
        char separator = likeliest(shared ? shared : next.separators);
        if (measure(rows, next.start, separator, 0).is_data)
            return separator;
        above = next;
    }
    return likeliest(above.separators);
}

/* `names` becomes the row above the data that is most like a header, if there is any. */
static pfx_status find_body(const pfx_cli_file *file, pfx_cli_rows *rows, size_t last_column,
                            pfx_cli_table *table, line *names) {
    bool by_spaces = (table->separator = find_separator(file, rows)) == PFX_CLI_SPACES;
    line first = line_after(file->data), next = first;
    shape widest = {0}, data;
    for (int row = 0;; row++, next = line_after(next.end)) {
        if (!*next.start || row > MAX_HEADER_ROWS)
            return pfx_cli_bad_row(file, first.start,
                                   "is not a number, and no row of numbers follows it");
        data = measure(rows, next.start, table->separator, last_column);
        if (data.is_data)
            break;
        if (data.filled > 0 && (by_spaces || data.words >= widest.words)) {
            widest = data;
            *names = next;
        }
    }
    /* Where spaces separate, any title has several fields. */
    table->has_names = widest.filled > 1 && (!by_spaces || widest.fields == data.fields);
    table->below_names = names->end;
    table->body = table->has_names ? pfx_cli_skip_comments(names->end) : next.start;
    set_width(table, table->has_names ? widest : data);
    return PFX_SUCCESS;
}

static pfx_status find_by_numbers(const pfx_cli_file *file, const pfx_cli_request *request,
                                  pfx_cli_rows *rows, pfx_cli_table *table, line *names) {
    size_t last_column = 0;
    for (size_t i = 0; i < request->column_count; i++)
        last_column = MAX(last_column, table->columns[i]);
    PFX_TRY(find_body(file, rows, last_column, table, names));
    if (request->column_count > 0)
        return PFX_SUCCESS;

    if (table->has_names && !request->needs_shape &&
        table->filled != pfx_cli_scalars_wanted(request))
        return pfx_cli_bad_row(file, names->start,
                               request->offers_columns
                                   ? "names several columns; choose with --column NAME or N"
                                   : "names several columns, but this file must have one");
    line first = line_at(table->body);
    bool has_commas = memchr(first.start, ',', (size_t)(first.end - first.start)) != NULL;
    if (!table->has_names && table->separator == '\t' && !has_commas)
        table->separator = PFX_CLI_SPACES;
    bool is_titled_column = table->filled == 1 && table->body != pfx_cli_skip_comments(file->data);
    if (!table->has_names && table->separator == PFX_CLI_SPACES && !is_titled_column)
        table->fields = table->filled = 0;
    return PFX_SUCCESS;
}

pfx_status pfx_cli_find_table(const pfx_cli_file *file, const pfx_cli_request *request,
                              pfx_cli_rows *rows, pfx_cli_table *table) {
    *table =
        (pfx_cli_table){.body = pfx_cli_skip_comments(file->data), .separator = PFX_CLI_SPACES};
    const char *name = NULL;
    for (size_t i = request->column_count; i-- > 0;)
        if (!pfx_cli_column_number(request->columns[i], &table->columns[i]))
            name = request->columns[i];

    header named = {0};
    line names = {.start = table->body};
    if (name && find_header(file, rows, name, &named)) {
        PFX_TRY(find_by_name(file, request, rows, &named, table));
    } else if (name) {
        /* This only finds the row that is most worth showing. */
        find_body(file, rows, 0, table, &names);
        return no_such_name(file, names.start, name);
    } else if (*table->body) {
        PFX_TRY(find_by_numbers(file, request, rows, table, &names));
    }
    return PFX_SUCCESS;
}

void pfx_cli_report_header(const pfx_cli_file *file) {
    if (file->header_bytes == 0)
        return;
    const char *end = file->data + file->header_bytes;
    for (line next = line_after(file->data); next.start < end; next = line_after(next.end)) {
        pfx_cli_end_progress();
        if (next.start + strspn(next.start, ",; \t") < next.end)
            fprintf(stderr, "prefixa: %s\n",
                    pfx_cli_bad_row(file, next.start, "was taken as a header").message);
    }
}
