/* Single numbers from text, with what to tell the user of a bad one, and arrays to text. */
#include "formats.h"
#include "scalar.h"

#include <string.h>

const char *pfx_cli_read_number(const char *text, size_t length, pfx_type type,
                                bool type_is_inferred, void *to,
                                char problem[PFX_CLI_PROBLEM_CHARS]) {
    pfx_cli_format format = pfx_cli_format_of(type);
    pfx_cli_parsed parsed = pfx_cli_parse_scalar(format, text, length, to);
    if (parsed == PFX_CLI_NOT_A_NUMBER)
        return strcspn(text, ",;") < length
                   ? "is not a number; write numbers like 1234.5, with one kind of separator"
                   : "is not a decimal number like -1234.5";
    if (parsed == PFX_CLI_DOES_NOT_FIT)
        snprintf(problem, PFX_CLI_PROBLEM_CHARS, "does not fit %s%s", pfx_type_name(type),
                 type_is_inferred ? "; choose another type with --type" : "");
    else if (type_is_inferred && format.kind == 'f' &&
             pfx_cli_loses_whole_digits(format, text, length, to))
        snprintf(problem, PFX_CLI_PROBLEM_CHARS,
                 "has more digits than %s holds; choose a type with --type, which may be %s to "
                 "round it",
                 pfx_type_name(type), pfx_type_name(type));
    else
        return NULL;
    return problem;
}

bool pfx_cli_write_text(FILE *out, const pfx_layout *layout, const char *data, size_t count) {
    char text[1 << 16];
    size_t used = 0;
    for (size_t i = 0; i < count; i++, data += layout->bytes) {
        for (uint32_t s = 0; s < layout->scalar_count; s++) {
            if (used + PFX_CLI_SCALAR_CHARS >= sizeof text) {
                if (fwrite(text, 1, used, out) != used)
                    return false;
                used = 0;
            }
            used += pfx_cli_print_scalar(pfx_cli_format_of(layout->scalars[s].type),
                                         data + layout->scalars[s].offset, text + used);
            text[used++] = s + 1 < layout->scalar_count ? ' ' : '\n';
        }
    }
    return fwrite(text, 1, used, out) == used;
}
