/* The two file formats behind array.h. */
#ifndef PFX_CLI_FORMATS_H
#define PFX_CLI_FORMATS_H

#include "array.h"

enum { PFX_CLI_MAX_COLUMNS = PFX_MAX_ELEMENT_BYTES / 4 };

/* What to read from a file. */
typedef struct pfx_cli_request {
    const pfx_layout *layout; /* NULL for the numbers' own type. */
    pfx_type out_type;        /* What the command will turn them into, if the user said. */
    bool keeps_shape;         /* A .npy file's, if its elements fit it. */
    bool needs_shape;         /* Text must then be a table too. */
    bool offers_columns;      /* --column applies to this file. */
    size_t column_count;      /* 0 for all the numbers, or else one for each scalar in a row. */
    const char *columns[PFX_CLI_MAX_COLUMNS]; /* Each a name or a number. */
} pfx_cli_request;

static inline size_t pfx_cli_scalars_wanted(const pfx_cli_request *request) {
    return request->layout ? request->layout->scalar_count : 1;
}

/* The type for numbers whose own is `own`, where the request has no layout. It differs for integers
 * that are to become floats in a way that the GPU does not offer, so the reader converts those. */
pfx_type pfx_cli_inferred_type(const pfx_cli_request *request, pfx_type own);

/* Of rows with `width` elements. A single column is a list. */
pfx_cli_shape pfx_cli_table_shape(size_t rows, size_t width);

/* Whether `column` is a number, which counts from 1. `index` counts from 0. */
bool pfx_cli_column_number(const char *column, size_t *index);

/* For readers: an array for the file's `numbers` scalars, if they make whole elements. */
pfx_status pfx_cli_array_for(const pfx_cli_file *file, const pfx_layout *layout, size_t numbers,
                             pfx_cli_array *array);

bool pfx_cli_is_npy(const pfx_cli_file *file);

/* The array may take over the file's memory. */
pfx_status pfx_cli_read_npy(pfx_cli_file *file, const pfx_cli_request *request,
                            pfx_cli_array *array);
pfx_status pfx_cli_read_text(pfx_cli_file *file, const pfx_cli_request *request,
                             pfx_cli_array *array);

enum { PFX_CLI_PROBLEM_CHARS = 128 };

/* Gives NULL, or what is wrong with the number, perhaps in `problem`. A type that the user did not
 * choose may round only fractions. */
const char *pfx_cli_read_number(const char *text, size_t length, pfx_type type,
                                bool type_is_inferred, void *to,
                                char problem[PFX_CLI_PROBLEM_CHARS]);

/* Writers give false, with errno set, on failure. The others write `count` elements at `data`. */
bool pfx_cli_write_npy_header(FILE *out, const pfx_cli_array *array);
bool pfx_cli_write_npy(FILE *out, const pfx_layout *layout, const char *data, size_t count);
bool pfx_cli_write_text(FILE *out, const pfx_layout *layout, const char *data, size_t count);

#endif
