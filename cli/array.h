/* Arrays as commands read and write them, in text or .npy. */
#ifndef PFX_CLI_ARRAY_H
#define PFX_CLI_ARRAY_H

#include "file.h"

enum { PFX_CLI_MAX_RANK = 64 }; /* As in NumPy. */

/* In elements, so the scalars of one are no dimension here. */
typedef struct pfx_cli_shape {
    bool is_known; /* Otherwise the array is flat. */
    size_t rank, lengths[PFX_CLI_MAX_RANK];
} pfx_cli_shape;

typedef struct pfx_cli_array {
    pfx_layout layout;
    size_t count;
    pfx_cli_shape shape;
    bool is_bool; /* Its u8 elements are NumPy's bools. */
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

/* The same in their own type, and only the column that `option` names, if it was given. */
pfx_status pfx_cli_read_column(const pfx_cli_call *call, const char *option, const char *path,
                               pfx_cli_array *array);

/* Element i of the new array has the scalars of that of `left`, and then of that of `right`. */
pfx_status pfx_cli_join(const pfx_cli_array *left, const pfx_cli_array *right,
                        pfx_cli_array *joined);

// clang-format off
#define PFX_CLI_COLUMN_OPTION {"column", "NAME|N", "read this column of a table; N counts from 1"}
#define PFX_CLI_INPUT_OPTIONS                                                                      \
    {"type", "T", "read numbers as u8 to u64, i8 to i64, f16 to f64, or bf16"},                    \
    PFX_CLI_COLUMN_OPTION
#define PFX_CLI_OUT_TYPE_OPTION {"out-type", "T", "give results of this type"}
// clang-format on

/* The type that an option names, or PFX_DEFAULT_TYPE if it was not given. */
pfx_status pfx_cli_given_type(const pfx_cli_call *call, const char *option, pfx_type *type);

/* Reads the call's IN. `layout` is what the command demands, or NULL to leave it to --type. */
pfx_status pfx_cli_read_input(const pfx_cli_call *call, const pfx_layout *layout,
                              pfx_cli_array *array);

/* As text, an element takes one line. */
pfx_status pfx_cli_write_array(const pfx_cli_call *call, const pfx_cli_array *array);

#endif
