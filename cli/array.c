#include "array.h"

#include "formats.h"
#include "output.h"
#include "progress.h"
#include "scalar.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

pfx_layout pfx_cli_scalar_layout(pfx_type type) {
    return (pfx_layout){
        .bytes = pfx_cli_format_of(type).bytes, .scalar_count = 1, .scalars = {{.type = type}}};
}

bool pfx_cli_is_all(const pfx_layout *layout, pfx_type type) {
    for (uint32_t i = 0; i < layout->scalar_count; i++)
        if (layout->scalars[i].type != type)
            return false;
    return true;
}

pfx_status pfx_cli_make_array(const pfx_layout *layout, size_t count, pfx_cli_array *array) {
    char *data = pfx_cli_allocate(count, layout->bytes);
    *array = (pfx_cli_array){.layout = *layout, .count = count, .data = data, .memory = data};
    return data ? PFX_SUCCESS : PFX_NO_MEMORY;
}

pfx_status pfx_cli_make_scalars(pfx_type type, size_t count, pfx_cli_array *array) {
    pfx_layout layout = pfx_cli_scalar_layout(type);
    return pfx_cli_make_array(&layout, count, array);
}

pfx_status pfx_cli_array_for(const pfx_cli_file *file, const pfx_layout *layout, size_t numbers,
                             pfx_cli_array *array) {
    if (numbers % layout->scalar_count)
        return pfx_fail(PFX_CLI_FAILED,
                        "%s: an element has %u numbers, but the last one has only %zu", file->name,
                        layout->scalar_count, numbers % layout->scalar_count);
    return pfx_cli_make_array(layout, numbers / layout->scalar_count, array);
}

pfx_type pfx_cli_inferred_type(const pfx_cli_request *request, pfx_type own) {
    pfx_cli_format from = pfx_cli_format_of(own), to = pfx_cli_format_of(request->out_type);
    if (from.kind == 'f' || to.kind != 'f' || (from.bytes < 8 && to.bytes < 8))
        return own;
    return to.bytes == 8 ? PFX_F64 : PFX_F32;
}

pfx_cli_shape pfx_cli_table_shape(size_t rows, size_t width) {
    return (pfx_cli_shape){true, width == 1 ? 1 : 2, {rows, width}};
}

bool pfx_cli_column_number(const char *column, size_t *index) {
    if (column[strspn(column, "0123456789")] != '\0')
        return false;
    *index = (size_t)MIN(strtoull(column, NULL, 10), SIZE_MAX) - 1;
    return true;
}

static pfx_status read_file(const char *path, const pfx_cli_request *request,
                            pfx_cli_array *array) {
    *array = (pfx_cli_array){0};
    pfx_cli_file file;
    pfx_status status = pfx_cli_load(path, SIZE_MAX, &file);
    if (status.code == PFX_OK)
        status = pfx_cli_is_npy(&file) ? pfx_cli_read_npy(&file, request, array)
                                       : pfx_cli_read_text(&file, request, array);
    pfx_cli_report_header(&file);
    free(file.memory);
    return status;
}

pfx_status pfx_cli_read_array(const char *path, const pfx_layout *layout, pfx_cli_array *array) {
    return read_file(path, &(pfx_cli_request){.layout = layout}, array);
}

pfx_status pfx_cli_read_column(const pfx_cli_call *call, const char *option, const char *path,
                               pfx_cli_array *array) {
    const char *column = pfx_cli_given(call, option);
    size_t index;
    if (column && pfx_cli_column_number(column, &index) && index == SIZE_MAX)
        return pfx_fail(PFX_CLI_USAGE, "--%s takes a name, or a number from 1", option);
    return read_file(path, &(pfx_cli_request){.column_count = column != NULL, .columns = {column}},
                     array);
}

pfx_status pfx_cli_join(const pfx_cli_array *left, const pfx_cli_array *right,
                        pfx_cli_array *joined) {
    pfx_layout layout = left->layout;
    uint32_t split = layout.bytes, rest = right->layout.bytes;
    if (layout.scalar_count + right->layout.scalar_count > PFX_CLI_COUNT(layout.scalars))
        return pfx_fail(PFX_CLI_FAILED, "a line of output may have at most %zu numbers",
                        PFX_CLI_COUNT(layout.scalars));
    for (uint32_t i = 0; i < right->layout.scalar_count; i++) {
        layout.scalars[layout.scalar_count] = right->layout.scalars[i];
        layout.scalars[layout.scalar_count++].offset += split;
    }
    layout.bytes += rest;
    PFX_TRY(pfx_cli_make_array(&layout, left->count, joined));
    for (size_t i = 0; i < joined->count; i++) {
        memcpy(joined->data + i * layout.bytes, left->data + i * split, split);
        memcpy(joined->data + i * layout.bytes + split, right->data + i * rest, rest);
    }
    return PFX_SUCCESS;
}

static const char *type_name(unsigned nth) {
    return pfx_type_name((pfx_type)(PFX_U32 + nth));
}

pfx_status pfx_cli_given_type(const pfx_cli_call *call, const char *option, pfx_type *type) {
    const char *name = pfx_cli_given(call, option);
    *type = PFX_DEFAULT_TYPE;
    if (!name)
        return PFX_SUCCESS;
    char spelled[32];
    unsigned nth;
    snprintf(spelled, sizeof spelled, "--%s", option);
    PFX_TRY(pfx_cli_choose(spelled, name, type_name, &nth));
    *type = (pfx_type)(PFX_U32 + nth);
    return PFX_SUCCESS;
}

static pfx_status take_columns(const pfx_cli_call *call, pfx_cli_request *request) {
    size_t count = 0, index, wanted = pfx_cli_scalars_wanted(request);
    for (const char *column; (column = pfx_cli_given_nth(call, "column", count)); count++) {
        if (pfx_cli_column_number(column, &index) && index == SIZE_MAX)
            return pfx_fail(PFX_CLI_USAGE, "--column takes a name, or a number from 1");
        if (count < PFX_CLI_MAX_COLUMNS)
            request->columns[count] = column;
    }
    if (count > PFX_CLI_MAX_COLUMNS)
        return pfx_fail(PFX_CLI_USAGE, "give --column at most %d times", PFX_CLI_MAX_COLUMNS);
    if (request->needs_shape ? count % wanted != 0 : count > 0 && count != wanted)
        return pfx_fail(PFX_CLI_USAGE,
                        "give one --column for each number in an element: %zu, not %zu", wanted,
                        count);
    request->column_count = count;
    request->offers_columns = true;
    return PFX_SUCCESS;
}

pfx_status pfx_cli_read_input(const pfx_cli_call *call, const pfx_layout *layout,
                              pfx_cli_array *array) {
    *array = (pfx_cli_array){0};
    pfx_cli_request request = {.layout = layout,
                               .keeps_shape = call->command->keeps_shape,
                               .needs_shape = pfx_cli_given(call, "axis") != NULL};
    pfx_type type;
    PFX_TRY(take_columns(call, &request));
    PFX_TRY(pfx_cli_given_type(call, "out-type", &request.out_type));
    PFX_TRY(pfx_cli_given_type(call, "type", &type));
    if (type && layout && !pfx_cli_is_all(layout, type))
        return pfx_fail(PFX_CLI_USAGE, "the elements are not of %s; leave out --type",
                        pfx_type_name(type));
    pfx_layout scalar = pfx_cli_scalar_layout(type);
    if (type && !layout)
        request.layout = &scalar;
    return read_file(call->operand, &request, array);
}

pfx_status pfx_cli_write_array(const pfx_cli_call *call, const pfx_cli_array *array) {
    enum { STEP = 1 << 20 };
    /* A pipe may end at the same terminal as the progress line. */
    struct stat info;
    bool shows_progress = fstat(fileno(call->out), &info) == 0 && S_ISREG(info.st_mode);
    if (!shows_progress)
        pfx_cli_end_progress();

    bool written = !call->out_is_npy || pfx_cli_write_npy_header(call->out, array);
    for (size_t done = 0; written && done < array->count; done += STEP) {
        if (shows_progress)
            pfx_cli_progress("Writing", done, array->count);
        const char *data = array->data + done * array->layout.bytes;
        size_t count = MIN(STEP, array->count - done);
        written = call->out_is_npy ? pfx_cli_write_npy(call->out, &array->layout, data, count)
                                   : pfx_cli_write_text(call->out, &array->layout, data, count);
    }
    return written ? PFX_SUCCESS : pfx_cli_cannot_write(call->out_path);
}
