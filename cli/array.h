/* Arrays as commands read and write them, in text or .npy. */
#ifndef PFX_CLI_ARRAY_H
#define PFX_CLI_ARRAY_H

#include "file.h"

typedef struct pfx_cli_array {
    pfx_layout layout;
    size_t count;
    char *data;
    void *memory; /* To free, even after a failure. */
} pfx_cli_array;

pfx_layout pfx_cli_scalar_layout(pfx_type type);

/* Whether all the scalars of an element have this type. */
bool pfx_cli_is_all(const pfx_layout *layout, pfx_type type);

pfx_status pfx_cli_make_array(const pfx_layout *layout, size_t count, pfx_cli_array *array);
pfx_status pfx_cli_make_scalars(pfx_type type, size_t count, pfx_cli_array *array);

/* Converts the file's numbers to `layout` or, if that is NULL, takes their own type. */
pfx_status pfx_cli_read_array(const char *path, const pfx_layout *layout, pfx_cli_array *array);

// clang-format off
#define PFX_CLI_COLUMN_OPTION {"column", "NAME|N", "read this column of a table; N counts from 1"}
#define PFX_CLI_INPUT_OPTIONS                                                                      \
    {"type", "T", "read numbers as u32, i32, f32, u64, i64, f16, f64, u16 or i16"},                \
    PFX_CLI_COLUMN_OPTION
// clang-format on

/* Reads the call's IN. `layout` is what the command demands, or NULL to leave it to --type. */
pfx_status pfx_cli_read_input(const pfx_cli_call *call, const pfx_layout *layout,
                              pfx_cli_array *array);

/* The same for a built-in operator. Integers to be added or multiplied widen to 64 bits, as in
 * NumPy, unless --type is given. */
pfx_status pfx_cli_read_operands(const pfx_cli_call *call, pfx_op op, pfx_cli_array *array);

/* As text, an element takes one line. */
pfx_status pfx_cli_write_array(const pfx_cli_call *call, const pfx_cli_array *array);

#endif
