/* NumPy's .npy format: a magic string, a version, a length, a Python dict, and the data. */
#include "formats.h"
#include "progress.h"
#include "scalar.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "\x93NUMPY"

enum { MAGIC_BYTES = sizeof MAGIC - 1, LENGTH_OFFSET = MAGIC_BYTES + 2, DATA_ALIGNMENT = 64 };

typedef struct header {
    pfx_cli_format format;
    bool big_endian, is_bool, fortran_order;
    size_t numbers;
    size_t axes, lengths[PFX_CLI_MAX_RANK];
    char *data;
} header;

bool pfx_cli_is_npy(const pfx_cli_file *file) {
    /* By name too, so that an empty or damaged file does not pass for text. */
    const char *extension = strrchr(file->name, '.');
    return strncmp(file->data, MAGIC, MAGIC_BYTES) == 0 ||
           (extension && strcmp(extension, ".npy") == 0);
}

/* ---- Reading the header ---- */

static pfx_status refuse(const pfx_cli_file *file, const char *problem) {
    return pfx_fail(PFX_CLI_FAILED, "%s: %s", file->name, problem);
}

static pfx_status damaged(const pfx_cli_file *file) {
    return refuse(file, "its .npy header is missing or damaged");
}

/* The text that follows `key` and its colon, or "". */
static const char *value_of(const char *dict, const char *key) {
    const char *found = strstr(dict, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

static pfx_status read_dtype(const pfx_cli_file *file, const char *dtype, header *result) {
    static const char known[][3] = {"b1", "u1", "u2", "u4", "u8", "i1",
                                    "i2", "i4", "i8", "f2", "f4", "f8"};
    if (!*dtype)
        return damaged(file);
    if (*dtype == '[')
        return refuse(file, "its dtype is structured; save it with one plain dtype, or as text");
    result->big_endian = *dtype == '>';
    dtype += strspn(dtype, "<>|=");
    if (strcspn(dtype, "'\"") == 2 && strncmp(dtype, "V2", 2) == 0) {
        result->format = pfx_cli_format_of(PFX_BF16); /* As ml_dtypes saves it. */
        return PFX_SUCCESS;
    }
    for (size_t i = 0; i < PFX_CLI_COUNT(known); i++) {
        if (strcspn(dtype, "'\"") == 2 && strncmp(dtype, known[i], 2) == 0) {
            result->is_bool = *dtype == 'b';
            result->format.kind = (char)(*dtype == 'b' ? 'u' : *dtype);
            result->format.bytes = (uint8_t)(dtype[1] - '0');
            return PFX_SUCCESS;
        }
    }
    int shown = 0;
    while (shown < 8 && isalnum((unsigned char)dtype[shown]))
        shown++;
    return pfx_fail(PFX_CLI_FAILED,
                    "%s: its dtype '%.*s' is not a bool, integer or float of up to 64 bits; "
                    "convert it with astype",
                    file->name, shown, dtype);
}

static pfx_status read_shape(const pfx_cli_file *file, const char *dict, header *result) {
    const char *at = value_of(dict, "shape"), *order = value_of(dict, "fortran_order");
    if (*at++ != '(' || (*order != 'T' && *order != 'F'))
        return damaged(file);
    result->numbers = 1;
    result->fortran_order = *order == 'T';
    while (*(at += strspn(at, ", L")) != ')') { /* Python 2 wrote lengths as 3L. */
        char *end;
        unsigned long long length = strtoull(at, &end, 10);
        if (!isdigit((unsigned char)*at) || result->axes == PFX_CLI_MAX_RANK ||
            length != (size_t)length ||
            __builtin_mul_overflow(result->numbers, length, &result->numbers))
            return damaged(file);
        result->lengths[result->axes++] = (size_t)length;
        at = end;
    }
    return PFX_SUCCESS;
}

static pfx_status read_header(const pfx_cli_file *file, header *result) {
    if (file->size < LENGTH_OFFSET + 4 || memcmp(file->data, MAGIC, MAGIC_BYTES) != 0)
        return damaged(file);
    int version = (unsigned char)file->data[MAGIC_BYTES];
    if (version < 1 || version > 3)
        return pfx_fail(PFX_CLI_FAILED, "%s: its .npy version is %d, not 1, 2 or 3", file->name,
                        version);
    size_t length = 0, length_bytes = version == 1 ? 2 : 4, start = LENGTH_OFFSET + length_bytes;
    memcpy(&length, file->data + LENGTH_OFFSET, length_bytes);
    if (length == 0 || length > file->size - start)
        return damaged(file);
    char *dict = file->data + start;
    dict[length - 1] = '\0'; /* It was a newline. */
    result->data = dict + length;
    PFX_TRY(read_dtype(file, value_of(dict, "descr"), result));
    PFX_TRY(read_shape(file, dict, result));

    size_t present = file->size - start - length, needed;
    if (__builtin_mul_overflow(result->numbers, result->format.bytes, &needed))
        return damaged(file);
    if (present != needed)
        return pfx_fail(PFX_CLI_FAILED, "%s: its shape needs %zu bytes, but it holds %zu; %s",
                        file->name, needed, present,
                        present < needed ? "it was cut short" : "save one array to a file");
    return PFX_SUCCESS;
}

/* ---- Reading the data ---- */

static pfx_type own_type(pfx_cli_format format) {
    for (pfx_type type = PFX_U32;; type++) {
        pfx_cli_format other = pfx_cli_format_of(type);
        if (other.kind == format.kind && other.bytes == format.bytes &&
            other.is_bf16 == format.is_bf16)
            return type;
    }
}

/* Whether an element is just its scalars, back to back. */
static bool is_packed(const pfx_layout *layout) {
    uint32_t bytes = 0;
    for (uint32_t s = 0; s < layout->scalar_count; s++) {
        if (layout->scalars[s].offset != bytes)
            return false;
        bytes += pfx_cli_format_of(layout->scalars[s].type).bytes;
    }
    return bytes == layout->bytes;
}

static void swap_bytes(const header *source) {
    for (size_t i = 0, bytes = source->format.bytes; i < source->numbers; i++) {
        uint64_t bits = 0;
        memcpy(&bits, source->data + i * bytes, bytes);
        bits = __builtin_bswap64(bits) >> (64 - 8 * bytes);
        memcpy(source->data + i * bytes, &bits, bytes);
    }
}

/* Where the file keeps the number that has this index in C order. */
static const char *number_at(const header *source, size_t index) {
    size_t place = source->fortran_order ? 0 : index;
    for (size_t axis = source->axes; source->fortran_order && axis-- > 0;) {
        place = place * source->lengths[axis] + index % source->lengths[axis];
        index /= source->lengths[axis];
    }
    return source->data + place * source->format.bytes;
}

/* Number s of row i is at i * stride + columns[s]. A row is one element, or with --axis several. */
typedef struct selection {
    size_t stride, width, columns[PFX_CLI_MAX_COLUMNS];
    size_t numbers;
} selection;

static pfx_status select_columns(const pfx_cli_file *file, const header *source,
                                 const pfx_cli_request *request, selection *chosen) {
    size_t width = request->column_count ? request->column_count : pfx_cli_scalars_wanted(request);
    *chosen = (selection){.stride = width, .width = width, .numbers = source->numbers};
    for (size_t s = 0; s < width; s++)
        chosen->columns[s] = s;
    if (request->column_count == 0)
        return PFX_SUCCESS;
    if (source->axes != 1 && source->axes != 2)
        return refuse(file, "--column needs an array of one or two dimensions");
    chosen->stride = source->axes == 2 ? source->lengths[1] : 1;
    for (size_t s = 0; s < width; s++)
        if (!pfx_cli_column_number(request->columns[s], &chosen->columns[s]) ||
            chosen->columns[s] >= chosen->stride)
            return pfx_fail(PFX_CLI_FAILED, "%s: --column takes a number up to %zu, not '%s'",
                            file->name, chosen->stride, request->columns[s]);
    chosen->numbers = source->lengths[0] * width;
    return PFX_SUCCESS;
}

static pfx_status convert(const pfx_cli_file *file, const header *source, const selection *chosen,
                          pfx_cli_array *array) {
    enum { PROGRESS_STEP = 1 << 20 };
    const pfx_layout *layout = &array->layout;
    for (size_t i = 0, row = 0, column = 0; i < array->count; i++) {
        if (i % PROGRESS_STEP == 0)
            pfx_cli_progress("Converting", i, array->count);
        for (uint32_t s = 0; s < layout->scalar_count; s++) {
            size_t index = row * chosen->stride + chosen->columns[column];
            column = column + 1 < chosen->width ? column + 1 : 0;
            row += column == 0;
            const char *from = number_at(source, index);
            pfx_type type = layout->scalars[s].type;
            char *to = array->data + i * layout->bytes + layout->scalars[s].offset;
            if (pfx_cli_store_number(pfx_cli_format_of(type),
                                     pfx_cli_load_number(source->format, from), to))
                continue;
            char text[PFX_CLI_SCALAR_CHARS];
            int length = (int)pfx_cli_print_scalar(source->format, from, text);
            return pfx_fail(PFX_CLI_FAILED, "%s: %.*s at index %zu does not fit %s", file->name,
                            length, text, index, pfx_type_name(type));
        }
    }
    return PFX_SUCCESS;
}

static pfx_status find_shape(const pfx_cli_file *file, const header *source,
                             const pfx_cli_request *request, pfx_cli_shape *shape) {
    size_t scalars = pfx_cli_scalars_wanted(request);
    *shape = (pfx_cli_shape){.rank = source->axes};
    memcpy(shape->lengths, source->lengths, sizeof shape->lengths);
    if (request->column_count > 0) {
        *shape = pfx_cli_table_shape(source->lengths[0], request->column_count / scalars);
    } else if (scalars > 1) {
        if (shape->rank == 0 || shape->lengths[--shape->rank] != scalars)
            return request->needs_shape
                       ? pfx_fail(PFX_CLI_FAILED,
                                  "%s: an element has %zu numbers, so with --axis the last "
                                  "dimension must be %zu",
                                  file->name, scalars, scalars)
                       : PFX_SUCCESS;
    }
    shape->is_known = request->needs_shape || request->keeps_shape;
    return PFX_SUCCESS;
}

static pfx_status read_data(pfx_cli_file *file, const header *source,
                            const pfx_cli_request *request, pfx_cli_array *array) {
    selection chosen;
    PFX_TRY(select_columns(file, source, request, &chosen));
    pfx_type type = own_type(source->format);
    pfx_layout inferred = pfx_cli_scalar_layout(pfx_cli_inferred_type(request, type));
    const pfx_layout *layout = request->layout ? request->layout : &inferred;

    bool is_in_order = request->column_count == 0 && !(source->fortran_order && source->axes > 1);
    bool needs_no_copy = is_in_order && pfx_cli_is_all(layout, type) && is_packed(layout) &&
                         source->numbers % layout->scalar_count == 0 &&
                         (uintptr_t)source->data % sizeof(uint64_t) == 0;
    if (!needs_no_copy) {
        PFX_TRY(pfx_cli_array_for(file, layout, chosen.numbers, array));
        return convert(file, source, &chosen, array);
    }
    *array = (pfx_cli_array){.layout = *layout,
                             .count = source->numbers / layout->scalar_count,
                             .data = source->data,
                             .memory = file->memory};
    file->memory = NULL;
    return PFX_SUCCESS;
}

pfx_status pfx_cli_read_npy(pfx_cli_file *file, const pfx_cli_request *request,
                            pfx_cli_array *array) {
    header source = {0};
    PFX_TRY(read_header(file, &source));
    if (source.format.is_bf16 && !(request->layout && pfx_cli_is_all(request->layout, PFX_BF16)))
        return refuse(file, "its dtype 'V2' does not say what it holds; if bf16, give --type bf16");
    if (source.big_endian)
        swap_bytes(&source);
    pfx_cli_shape shape;
    PFX_TRY(find_shape(file, &source, request, &shape));
    PFX_TRY(read_data(file, &source, request, array));
    array->shape = shape;
    array->is_bool = source.is_bool && !request->layout && array->layout.bytes == 1;
    return PFX_SUCCESS;
}

/* ---- Writing ---- */

/* NumPy has no bf16, and an f32 holds one exactly. */
static pfx_cli_format saved_format(pfx_type type) {
    return pfx_cli_format_of(type == PFX_BF16 ? PFX_F32 : type);
}

static void add_dtype(FILE *dict, const pfx_cli_array *array, uint32_t scalar) {
    pfx_cli_format format = saved_format(array->layout.scalars[scalar].type);
    fprintf(dict, "'%c%c%d'", format.bytes == 1 ? '|' : '<', array->is_bool ? 'b' : format.kind,
            format.bytes);
}

/* As Python prints a tuple. `last` is one more dimension, unless it is 1. */
static void add_shape(FILE *dict, const pfx_cli_array *array, size_t last) {
    const size_t *lengths = array->shape.is_known ? array->shape.lengths : &array->count;
    size_t rank = array->shape.is_known ? array->shape.rank : 1, all = rank + (last > 1);
    fprintf(dict, "(");
    for (size_t i = 0; i < all; i++)
        fprintf(dict, "%s%zu", i ? ", " : "", i < rank ? lengths[i] : last);
    fprintf(dict, all == 1 ? ",)" : ")");
}

/* An element of one type is a row, and one of mixed types is a record. */
static void describe(FILE *dict, const pfx_cli_array *array) {
    const pfx_layout *layout = &array->layout;
    bool is_row = pfx_cli_is_all(layout, layout->scalars[0].type);
    fprintf(dict, "{'descr': ");
    if (is_row) {
        add_dtype(dict, array, 0);
    } else {
        for (uint32_t s = 0; s < layout->scalar_count; s++) {
            fprintf(dict, "%s('f%u', ", s ? "), " : "[", s);
            add_dtype(dict, array, s);
        }
        fprintf(dict, ")]");
    }
    fprintf(dict, ", 'fortran_order': False, 'shape': ");
    add_shape(dict, array, is_row ? layout->scalar_count : 1);
    fprintf(dict, ", }");
    int used = (int)(LENGTH_OFFSET + 2 + ftell(dict) + 1);
    fprintf(dict, "%*s\n", DATA_ALIGNMENT - used % DATA_ALIGNMENT, "");
}

bool pfx_cli_write_npy_header(FILE *out, const pfx_cli_array *array) {
    char *text = NULL;
    size_t length = 0;
    FILE *dict = open_memstream(&text, &length);
    if (!dict)
        return false;
    describe(dict, array);
    bool is_whole = !ferror(dict);
    bool written =
        fclose(dict) == 0 && is_whole &&
        fprintf(out, "%s%c%c%c%c%s", MAGIC, 1, 0, (int)length % 256, (int)length / 256, text) > 0;
    free(text);
    return written;
}

bool pfx_cli_write_npy(FILE *out, const pfx_layout *layout, const char *data, size_t count) {
    if (is_packed(layout) && layout->scalars[0].type != PFX_BF16)
        return fwrite(data, layout->bytes, count, out) == count;
    char packed[1 << 16];
    size_t used = 0;
    for (size_t i = 0; i < count; i++, data += layout->bytes) {
        if (used + 2 * (size_t)layout->bytes > sizeof packed) {
            if (fwrite(packed, 1, used, out) != used)
                return false;
            used = 0;
        }
        for (uint32_t s = 0; s < layout->scalar_count; s++) {
            pfx_type type = layout->scalars[s].type;
            if (type == PFX_BF16) { /* It is the top half. */
                packed[used++] = 0;
                packed[used++] = 0;
            }
            size_t bytes = pfx_cli_format_of(type).bytes;
            memcpy(packed + used, data + layout->scalars[s].offset, bytes);
            used += bytes;
        }
    }
    return fwrite(packed, 1, used, out) == used;
}
