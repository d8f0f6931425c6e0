#include "cli/formats.h"
#include "fuzz.h"

static pfx_status read_bytes(bool is_npy, pfx_bytes bytes, const pfx_cli_request *request,
                             pfx_cli_array *array) {
    char *copy = terminated(bytes.data, bytes.size);
    pfx_cli_file file = {.name = "input", .data = copy, .size = bytes.size, .memory = copy};
    *array = (pfx_cli_array){0};
    pfx_status status =
        is_npy ? pfx_cli_read_npy(&file, request, array) : pfx_cli_read_text(&file, request, array);
    free(file.memory);
    return status;
}

static pfx_bytes written(bool is_npy, const pfx_cli_array *array) {
    char *data = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&data, &size);
    bool done = is_npy ? pfx_cli_write_npy_header(out, array) &&
                             pfx_cli_write_npy(out, &array->layout, array->data, array->count)
                       : pfx_cli_write_text(out, &array->layout, array->data, array->count);
    require(fclose(out) == 0 && done, "an array can be written", PFX_SUCCESS);
    return (pfx_bytes){data, size};
}

static void write_and_read_back(bool is_npy, const pfx_cli_array *array) {
    pfx_bytes first = written(is_npy, array);
    pfx_cli_array again;
    pfx_cli_request request = {.layout = &array->layout, .keeps_shape = array->shape.is_known};
    pfx_status status = read_bytes(is_npy, first, &request, &again);
    again.is_bool = array->is_bool;
    require(status.code == PFX_OK, "our own output can be read", status);
    pfx_bytes second = written(is_npy, &again);
    /* A bf16 is saved as an f32, whose NaNs become quiet on the way back. */
    size_t compared = is_npy && pfx_cli_is_all(&array->layout, PFX_BF16) ? 0 : first.size;
    require(first.size == second.size && memcmp(first.data, second.data, compared) == 0,
            "our own output reads back the same", status);
    free(again.memory);
    free((void *)first.data);
    free((void *)second.data);
}

static void try_request(bool is_npy, pfx_bytes bytes, const pfx_cli_request *request) {
    pfx_cli_array array;
    pfx_status status = read_bytes(is_npy, bytes, request, &array);
    if (status.code == PFX_OK)
        write_and_read_back(is_npy, &array);
    else
        require(strncmp(status.message, "input", 5) == 0, "an error names the file", status);
    free(array.memory);
}

void pfx_fuzz_array(bool is_npy, const uint8_t *data, size_t size) {
    static const pfx_layout padded = {16, 3, {{PFX_F32, 0}, {PFX_F32, 4}, {PFX_F32, 8}}};
    pfx_bytes bytes = {data, size};
    try_request(is_npy, bytes, &(pfx_cli_request){0});
    try_request(is_npy, bytes, &(pfx_cli_request){.needs_shape = true});
    try_request(is_npy, bytes,
                &(pfx_cli_request){.needs_shape = true, .column_count = 2, .columns = {"2", "1"}});
    try_request(is_npy, bytes, &(pfx_cli_request){.layout = &padded, .needs_shape = true});
    try_request(is_npy, bytes,
                &(pfx_cli_request){.out_type = PFX_F64, .column_count = 1, .columns = {"2"}});
    try_request(is_npy, bytes, &(pfx_cli_request){.column_count = 1, .columns = {"a"}});
    try_request(
        is_npy, bytes,
        &(pfx_cli_request){.layout = &padded, .column_count = 3, .columns = {"3", "a", "3"}});
    try_request(
        is_npy, bytes,
        &(pfx_cli_request){.layout = &padded, .column_count = 3, .columns = {"2", "1", "2"}});
    try_request(is_npy, bytes, &(pfx_cli_request){.layout = &padded});
    for (pfx_type type = PFX_U32; pfx_type_name(type); type++) {
        pfx_layout scalar = pfx_cli_scalar_layout(type);
        try_request(is_npy, bytes, &(pfx_cli_request){.layout = &scalar});
    }
}
