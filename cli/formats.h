/* The two file formats behind array.h. */
#ifndef PFX_CLI_FORMATS_H
#define PFX_CLI_FORMATS_H

#include "array.h"

/* For readers: an array for the file's `numbers` scalars, if they make whole elements. */
pfx_status pfx_cli_array_for(const pfx_cli_file *file, const pfx_layout *layout, size_t numbers,
                             pfx_cli_array *array);

bool pfx_cli_is_npy(const pfx_cli_file *file);

/* `layout` may be NULL, as for pfx_cli_read_array. The array may take over the file's memory. */
pfx_status pfx_cli_read_npy(pfx_cli_file *file, const pfx_layout *layout, pfx_cli_array *array);
pfx_status pfx_cli_read_text(pfx_cli_file *file, const pfx_layout *layout, pfx_cli_array *array);

/* One number of a text file. A type that the user did not choose may round only fractions. */
pfx_status pfx_cli_read_token(const pfx_cli_file *file, const char *token, size_t length,
                              pfx_type type, bool type_is_inferred, void *to);

/* Writers give false, with errno set, on failure. The others write `count` elements at `data`. */
bool pfx_cli_write_npy_header(FILE *out, const pfx_cli_array *array);
bool pfx_cli_write_npy(FILE *out, const pfx_layout *layout, const char *data, size_t count);
bool pfx_cli_write_text(FILE *out, const pfx_layout *layout, const char *data, size_t count);

#endif
