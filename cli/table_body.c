/* Numbers as text: a list, or the body of a table. It is walked twice, first to check its rows and
 * to learn how many numbers there are and how they are written, and then to convert them. */
#include "marks.h"
#include "progress.h"
#include "table.h"

#include <string.h>
#include <sys/param.h>

typedef struct reader {
    const pfx_cli_file *file;
    const pfx_cli_request *request;
    pfx_cli_rows rows;
    pfx_cli_table table;
    const char *next_progress;

    size_t numbers, row_count;
    bool has_fractions;
    pfx_cli_marks_seen seen;
    bool commas_separate; /* They are known not to be parts of numbers. */
} reader;

static void start_walk(reader *text) {
    pfx_cli_start_rows(&text->rows, text->table.body, text->table.separator);
    text->next_progress = text->table.body;
}

static bool next_field(reader *text, const char *label) {
    enum { PROGRESS_STEP = 1 << 20 };
    pfx_cli_rows *rows = &text->rows;
    if (rows->at > text->next_progress) {
        size_t done = (size_t)(rows->at - text->file->data);
        pfx_cli_progress(label, done, text->file->size);
        text->next_progress = rows->at + MIN(PROGRESS_STEP, text->file->size - done);
    }
    return pfx_cli_next_field(rows);
}

/* How many times the current field is read: --column may name it more than once. */
static size_t times_wanted(const reader *text) {
    size_t times = 0, column = text->rows.fields - 1;
    for (size_t i = 0; i < text->request->column_count; i++)
        times += text->table.columns[i] == column;
    return text->request->column_count ? times
                                       : text->table.fields == 0 || column < text->table.filled;
}

/* The length of the current field, less a comment after it. */
static size_t number_length(const pfx_cli_rows *rows) {
    size_t length = rows->length;
    const char *mark = rows->separator == PFX_CLI_SPACES ? NULL : memchr(rows->field, '#', length);
    if (mark && mark > rows->field && pfx_cli_is_blank(mark[-1]))
        for (length = (size_t)(mark - rows->field); pfx_cli_is_blank(rows->field[length - 1]);)
            length--;
    return length;
}

/* Between spaces, a bare comma may as well separate numbers. */
static bool may_have_commas(const pfx_cli_rows *rows) {
    return rows->separator != PFX_CLI_SPACES || rows->is_quoted;
}

/* ---- The survey ---- */

static void survey_number(reader *text) {
    const char *field = text->rows.field;
    size_t length = number_length(&text->rows);
    bool is_integer = true;
    for (size_t i = 0; i < length; i++)
        is_integer &= (field[i] >= '0' && field[i] <= '9') | (field[i] == '-') | (field[i] == '+');
    if (is_integer)
        return;
    if (may_have_commas(&text->rows))
        text->has_fractions |= !pfx_cli_see_marks(&text->seen, field, length);
    else
        text->has_fractions = true;
}

static pfx_status ambiguous(const reader *text, const char *row) {
    return pfx_cli_bad_row(text->file, row,
                           "is ambiguous, as a comma may separate numbers or be part of one; write "
                           "numbers like 1234.5, and separate them by spaces or name the columns");
}

static pfx_status ragged(const reader *text) {
    const pfx_cli_rows *rows = &text->rows;
    if (!text->commas_separate)
        return ambiguous(text, text->table.body);
    char problem[96];
    snprintf(problem, sizeof problem, "has %zu field%s, but the %s has %zu", rows->fields,
             rows->fields == 1 ? "" : "s", text->table.has_names ? "header" : "first row",
             text->table.filled);
    return pfx_cli_bad_row(text->file, rows->row, problem);
}

static bool fits_table(const reader *text) {
    const pfx_cli_rows *rows = &text->rows;
    const pfx_cli_table *table = &text->table;
    return table->fields == 0 || (text->request->column_count && rows->fields == table->fields) ||
           (rows->filled <= table->filled && rows->fields >= table->filled);
}

/* A row of bare separators. A lone "" is how a missing value is saved in a single column. */
static bool is_empty_row(const pfx_cli_rows *rows) {
    return rows->filled == 0 && rows->fields != 1;
}

/* With rows like "#17,3" passed over as comments, data would be lost without a word. */
static const char *find_row_like_comment(const reader *text, const char *at, const char *end) {
    char separator = text->table.separator;
    for (; (at += strspn(at, " \t\v\f" PFX_CLI_LINE_ENDS)) < end;) {
        const char *start = at;
        size_t fields = 1;
        for (; !pfx_cli_ends_line(*at); at++)
            fields += *at == separator;
        if (start[1] != ' ' && fields > 1 && fields >= text->table.filled)
            return start;
    }
    return NULL;
}

/* Checks the comments from `at` to the next row. */
static pfx_status check_comments(const reader *text, const char *at) {
    const char *found = find_row_like_comment(text, at, pfx_cli_skip_comments(at));
    return found ? pfx_cli_bad_row(text->file, found,
                                   "may be a comment or a row; put a space after the #, or quotes "
                                   "around the field")
                 : PFX_SUCCESS;
}

/* A spreadsheet's row of totals would double a sum. */
static pfx_status check_last_row(reader *text, const char *row) {
    static const char *const totals[] = {"total", "total:", "totals", "grand total", "sum", NULL};
    pfx_cli_start_rows(&text->rows, row, text->table.separator);
    for (pfx_cli_next_row(&text->rows); pfx_cli_next_field(&text->rows);)
        if (pfx_cli_field_is(&text->rows, totals))
            return pfx_cli_bad_row(text->file, row,
                                   "looks like the total of the rows above; put '# ' before it");
    return PFX_SUCCESS;
}

/* Even a plain list has rows of one length, if it is to have a shape. */
static pfx_status check_width(const reader *text, size_t numbers) {
    size_t scalars = pfx_cli_scalars_wanted(text->request);
    char problem[96];
    if (text->row_count > 0 && numbers != text->numbers / text->row_count)
        snprintf(problem, sizeof problem,
                 "is a row of %zu, but --axis needs all to have %zu numbers", numbers,
                 text->numbers / text->row_count);
    else if (numbers % scalars)
        snprintf(problem, sizeof problem, "is a row of %zu, but an element has %zu numbers",
                 numbers, scalars);
    else
        return PFX_SUCCESS;
    return pfx_cli_bad_row(text->file, text->rows.row, problem);
}

static pfx_status survey(reader *text) {
    pfx_cli_rows *rows = &text->rows;
    const char *last_row = NULL;
    bool is_separated = text->table.separator != PFX_CLI_SPACES;
    if (is_separated && text->table.has_names)
        PFX_TRY(check_comments(text, text->table.below_names));
    for (start_walk(text); pfx_cli_next_row(rows);) {
        size_t numbers = 0;
        bool has_gap = false;
        while (next_field(text, "Checking")) {
            size_t times = times_wanted(text);
            numbers += times;
            has_gap |= times > 0 && rows->length == 0;
            if (times > 0)
                survey_number(text);
            else if (rows->separator == ';')
                pfx_cli_see_neighbour(&text->seen, rows->field, rows->length);
        }
        if (rows->problem)
            return pfx_cli_bad_row(text->file, rows->row, rows->problem);
        if (is_separated && pfx_cli_skip_comments(rows->at) != rows->at)
            PFX_TRY(check_comments(text, rows->at));
        if (is_empty_row(rows))
            continue;
        if (!fits_table(text))
            return ragged(text);
        if (has_gap || numbers < text->request->column_count)
            return pfx_cli_bad_row(text->file, rows->row,
                                   has_gap ? "lacks a number; fill it in, with nan if need be"
                                           : "has no column of that number");
        text->commas_separate = text->commas_separate || !pfx_cli_may_be_one_number(rows->row);
        if (text->request->needs_shape)
            PFX_TRY(check_width(text, numbers));
        text->numbers += numbers;
        text->row_count++;
        last_row = rows->row;
    }
    if (last_row && text->request->column_count > 0)
        PFX_TRY(check_last_row(text, last_row));
    return text->commas_separate ? PFX_SUCCESS : ambiguous(text, text->table.body);
}

/* ---- The conversion ---- */

/* Reads the current field as scalar `scalar` of `element`, and gives any problem with it. */
static const char *convert_field(const reader *text, pfx_cli_marks marks, pfx_cli_array *array,
                                 size_t element, size_t scalar,
                                 char problem[PFX_CLI_PROBLEM_CHARS]) {
    const char *number = text->rows.field;
    size_t length = number_length(&text->rows);
    char plain[PFX_CLI_PLAIN_CHARS];
    if (marks != PFX_CLI_DECIMAL_POINT && may_have_commas(&text->rows)) {
        size_t plain_length = pfx_cli_make_plain(marks, number, length, plain);
        if (plain_length == 0 && strcspn(number, ".,") < length)
            return "is ambiguous here, as its mark may be for decimals or for thousands; write "
                   "numbers like 1234.5";
        number = plain_length ? plain : number;
        length = plain_length ? plain_length : length;
    }
    char *to = array->data + element * array->layout.bytes + array->layout.scalars[scalar].offset;
    return pfx_cli_read_number(number, length, array->layout.scalars[scalar].type,
                               !text->request->layout, to, problem);
}

static pfx_status convert(reader *text, pfx_cli_marks marks, pfx_cli_array *array) {
    pfx_cli_rows *rows = &text->rows;
    size_t element = 0, scalar = 0, columns = text->request->column_count;
    size_t scalars = array->layout.scalar_count, width = columns / scalars;
    char buffer[PFX_CLI_PROBLEM_CHARS];
    for (start_walk(text); pfx_cli_next_row(rows); element += rows->filled > 0 ? width : 0) {
        while (next_field(text, "Parsing")) {
            const char *problem = NULL;
            if (rows->length == 0 || times_wanted(text) == 0)
                continue;
            for (size_t i = 0; i < columns && !problem; i++)
                if (text->table.columns[i] == rows->fields - 1)
                    problem = convert_field(text, marks, array, element + i / scalars, i % scalars,
                                            buffer);
            if (columns == 0) {
                problem = convert_field(text, marks, array, element, scalar, buffer);
                scalar = scalar + 1 < scalars ? scalar + 1 : 0;
                element += scalar == 0;
            }
            if (problem)
                return pfx_cli_bad_text(text->file, rows->row, rows->field, rows->length, problem);
        }
    }
    return rows->problem ? pfx_cli_bad_row(text->file, rows->row, rows->problem) : PFX_SUCCESS;
}

static pfx_status read_table(reader *text, pfx_cli_array *array) {
    const pfx_cli_request *request = text->request;
    const pfx_cli_table *table = &text->table;
    PFX_TRY(pfx_cli_find_table(text->file, request, &text->rows, &text->table));
    text->commas_separate = table->separator != ',' || table->has_names ||
                            request->column_count > 0 || request->needs_shape ||
                            (table->filled > 1 && table->filled == pfx_cli_scalars_wanted(request));
    PFX_TRY(survey(text));

    pfx_cli_marks marks = pfx_cli_choose_marks(&text->seen, table->separator == ';');
    bool is_real = text->has_fractions || pfx_cli_saw_decimals(&text->seen, marks);
    pfx_layout inferred =
        pfx_cli_scalar_layout(pfx_cli_inferred_type(request, is_real ? PFX_F64 : PFX_I64));
    const pfx_layout *layout = request->layout ? request->layout : &inferred;
    PFX_TRY(pfx_cli_array_for(text->file, layout, text->numbers, array));
    if (request->needs_shape)
        array->shape = pfx_cli_table_shape(text->row_count,
                                           text->row_count ? array->count / text->row_count : 1);
    return convert(text, marks, array);
}

pfx_status pfx_cli_read_text(pfx_cli_file *file, const pfx_cli_request *request,
                             pfx_cli_array *array) {
    PFX_TRY(pfx_cli_expect_text(file));
    reader text = {.file = file, .request = request};
    pfx_status status = read_table(&text, array);
    pfx_cli_end_rows(&text.rows);
    file->header_bytes = status.code == PFX_OK ? (size_t)(text.table.body - file->data) : 0;
    return status;
}
