#include "marks.h"

#include "scalar.h"

#include <string.h>

static size_t digits_at(const char *at, const char *end) {
    size_t count = 0;
    while (at + count < end && at[count] >= '0' && at[count] <= '9')
        count++;
    return count;
}

/* The end of a start like -12,345,678, with `mark` between its thousands, or else `number`. */
static const char *skip_groups(const char *number, const char *end, char mark) {
    const char *first = number + (*number == '-' || *number == '+');
    size_t leading = digits_at(first, end);
    const char *at = first + leading;
    if (leading < 1 || leading > 3 || *first == '0')
        return number;
    while (at < end && *at == mark && digits_at(at + 1, end) == 3)
        at += 4;
    return at > first + leading ? at : number;
}

static void see_mark(pfx_cli_mark_seen *seen, char mark, const char *number, const char *end) {
    const char *first = memchr(number, mark, (size_t)(end - number));
    if (!first)
        return;
    const char *after = skip_groups(number, end, mark);
    bool could_group = after > number && (after == end || *after == '.' || *after == ',');
    seen->at_all = true;
    seen->as_decimal |= !could_group;
    seen->as_grouping |= could_group && end - first > 4;
}

bool pfx_cli_see_marks(pfx_cli_marks_seen *seen, const char *number, size_t length) {
    see_mark(&seen->point, '.', number, number + length);
    see_mark(&seen->comma, ',', number, number + length);
    return strspn(number, "0123456789+-.,") >= length;
}

void pfx_cli_see_neighbour(pfx_cli_marks_seen *seen, const char *field, size_t length) {
    seen->comma_in_neighbour |=
        memchr(field, ',', length) && strspn(field, "0123456789+-.,") >= length;
}

pfx_cli_marks pfx_cli_choose_marks(const pfx_cli_marks_seen *seen, bool beside_semicolons) {
    if (seen->comma.as_grouping)
        return PFX_CLI_GROUPING_COMMAS;
    if (seen->point.as_grouping)
        return PFX_CLI_GROUPING_POINTS;
    if (!seen->comma.at_all)
        return seen->comma_in_neighbour && !seen->point.as_decimal ? PFX_CLI_DECIMAL_COMMA
                                                                   : PFX_CLI_DECIMAL_POINT;
    return beside_semicolons || seen->comma.as_decimal ? PFX_CLI_DECIMAL_COMMA : PFX_CLI_UNCLEAR;
}

bool pfx_cli_saw_decimals(const pfx_cli_marks_seen *seen, pfx_cli_marks marks) {
    return (seen->point.at_all && marks != PFX_CLI_GROUPING_POINTS) ||
           (seen->comma.at_all && marks != PFX_CLI_GROUPING_COMMAS);
}

size_t pfx_cli_make_plain(pfx_cli_marks marks, const char *number, size_t length,
                          char plain[PFX_CLI_PLAIN_CHARS]) {
    static const struct {
        char decimal, grouping;
    } meanings[] = {[PFX_CLI_DECIMAL_POINT] = {'.', 0},
                    [PFX_CLI_DECIMAL_COMMA] = {',', 0},
                    [PFX_CLI_GROUPING_COMMAS] = {'.', ','},
                    [PFX_CLI_GROUPING_POINTS] = {',', '.'},
                    [PFX_CLI_UNCLEAR] = {0, 0}};
    if (length >= PFX_CLI_PLAIN_CHARS)
        return 0;
    const char *end = number + length, *groups = skip_groups(number, end, meanings[marks].grouping);
    size_t used = 0;
    for (const char *at = number; at < end; at++) {
        if (*at != '.' && *at != ',')
            plain[used++] = *at;
        else if (*at == meanings[marks].decimal)
            plain[used++] = '.';
        else if (at >= groups)
            return 0;
    }
    plain[used] = '\0';
    return used;
}

static bool is_number_with(pfx_cli_marks marks, const char *word, size_t length) {
    char plain[PFX_CLI_PLAIN_CHARS];
    double value;
    return pfx_cli_parse_scalar(pfx_cli_format_of(PFX_F64), plain,
                                pfx_cli_make_plain(marks, word, length, plain),
                                &value) != PFX_CLI_NOT_A_NUMBER;
}

/* India groups all but the last three digits in twos, as in 1,00,000. Nearly any three small
 * numbers look so, and only a leading zero tells. */
static bool has_padded_group(const char *word, size_t length) {
    for (size_t i = 0; i + 2 < length; i++)
        if (word[i] == ',' && word[i + 1] == '0' && digits_at(word + i + 2, word + length) > 0)
            return true;
    return false;
}

bool pfx_cli_may_be_one_number(const char *line) {
    for (size_t length; (length = strcspn(line += strspn(line, " \t"), " \t\r\n")); line += length)
        if (memchr(line, ',', length) && line[length - 1] != ',' &&
            (is_number_with(PFX_CLI_GROUPING_COMMAS, line, length) ||
             is_number_with(PFX_CLI_GROUPING_POINTS, line, length) ||
             has_padded_group(line, length)))
            return true;
    return false;
}
