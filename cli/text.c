/* Numbers separated by white space. */
#include "formats.h"
#include "plan/plan.h"
#include "progress.h"
#include "scalar.h"

#include <string.h>

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Counts the tokens, and tells whether all are made of digits and signs. */
static size_t survey(const pfx_cli_file *file, bool *all_integers) {
    size_t tokens = 0;
    bool after_space = true, integers = true;
    for (size_t i = 0; i < file->size; i++) {
        char c = file->data[i];
        bool space = is_space(c);
        tokens += after_space & !space;
        integers &= space | (c >= '0' && c <= '9') | (c == '-') | (c == '+');
        after_space = space;
    }
    *all_integers = integers;
    return tokens;
}

pfx_status pfx_cli_read_token(const pfx_cli_file *file, const char *token, size_t length,
                              pfx_type type, bool type_is_inferred, void *to) {
    pfx_cli_parsed parsed = pfx_cli_parse_scalar(pfx_cli_format_of(type), token, length, to);
    if (parsed == PFX_CLI_NOT_A_NUMBER)
        return pfx_cli_bad_token(file, token, length,
                                 strcspn(token, ",;") < length
                                     ? "is not a number; separate numbers by white space, and "
                                       "write them like 1234.5"
                                     : "is not a decimal number");
    if (parsed == PFX_CLI_DOES_NOT_FIT) {
        char problem[64];
        snprintf(problem, sizeof problem, "does not fit %s%s", pfx_type_name(type),
                 type_is_inferred ? "; choose another type with --type" : "");
        return pfx_cli_bad_token(file, token, length, problem);
    }
    if (type_is_inferred && type == PFX_F32 && pfx_cli_loses_whole_digits(token, length, to))
        return pfx_cli_bad_token(file, token, length,
                                 "has more digits than f32 holds; choose a type with --type, "
                                 "which may be f32 to round it");
    return PFX_SUCCESS;
}

pfx_status pfx_cli_read_text(pfx_cli_file *file, const pfx_layout *layout, pfx_cli_array *array) {
    enum { PROGRESS_STEP = 1 << 16 };
    PFX_TRY(pfx_cli_expect_text(file));
    bool all_integers;
    size_t tokens = survey(file, &all_integers);
    pfx_layout inferred = pfx_cli_scalar_layout(all_integers ? PFX_I64 : PFX_F32);
    PFX_TRY(pfx_cli_array_for(file, layout ? layout : &inferred, tokens, array));

    const char *at = file->data;
    for (size_t i = 0; i < array->count; i++) {
        if (i % PROGRESS_STEP == 0)
            pfx_cli_progress("Parsing", i, array->count);
        char *element = array->data + i * array->layout.bytes;
        for (uint32_t s = 0; s < array->layout.scalar_count; s++) {
            while (is_space(*at))
                at++;
            const char *token = at;
            while (*at && !is_space(*at))
                at++;
            PFX_TRY(pfx_cli_read_token(file, token, (size_t)(at - token),
                                       array->layout.scalars[s].type, !layout,
                                       element + array->layout.scalars[s].offset));
        }
    }
    return PFX_SUCCESS;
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
