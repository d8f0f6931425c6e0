/* Points and commas inside numbers: which marks decimals, and which thousands. One number may not
 * show that, so all that are read from a table are seen before any is converted. */
#ifndef PFX_CLI_MARKS_H
#define PFX_CLI_MARKS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum pfx_cli_marks {
    PFX_CLI_DECIMAL_POINT,   /* 1234.5 */
    PFX_CLI_DECIMAL_COMMA,   /* 1234,5 */
    PFX_CLI_GROUPING_COMMAS, /* 1,234.5 */
    PFX_CLI_GROUPING_POINTS, /* 1.234,5 */
    PFX_CLI_UNCLEAR,         /* No number with a mark can be read. */
} pfx_cli_marks;

typedef struct pfx_cli_mark_seen {
    bool at_all;
    bool as_decimal;  /* Where it cannot mark thousands, as in 1,5. */
    bool as_grouping; /* Where it cannot mark decimals, as in 1,234.5 or 1,234,567. */
} pfx_cli_mark_seen;

typedef struct pfx_cli_marks_seen {
    pfx_cli_mark_seen point, comma;
    bool comma_in_neighbour;
} pfx_cli_marks_seen;

/* Takes note of a number. True if it has nothing but a sign, digits and marks. */
bool pfx_cli_see_marks(pfx_cli_marks_seen *seen, const char *number, size_t length);

/* Takes note of a field beside semicolons that is not read. */
void pfx_cli_see_neighbour(pfx_cli_marks_seen *seen, const char *field, size_t length);

pfx_cli_marks pfx_cli_choose_marks(const pfx_cli_marks_seen *seen, bool beside_semicolons);

/* Whether any number that was seen has a decimal mark. */
bool pfx_cli_saw_decimals(const pfx_cli_marks_seen *seen, pfx_cli_marks marks);

enum { PFX_CLI_PLAIN_CHARS = 512 };

/* Writes the number like 1234.5, with a zero after it. Gives its length, or 0 if it is too long or
 * has a mark out of place. */
size_t pfx_cli_make_plain(pfx_cli_marks marks, const char *number, size_t length,
                          char plain[PFX_CLI_PLAIN_CHARS]);

/* Whether a comma on the line could be inside a number, as in 1,5 or 1,500 but not in 1,2,3. */
bool pfx_cli_may_be_one_number(const char *line);

#endif
