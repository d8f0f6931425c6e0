#include "sorted.h"

#include "scalar.h"

#include <math.h>
#include <stdlib.h>

static const char *name_of(const char *path) {
    return pfx_cli_is_stdin(path) ? "standard input" : path;
}

static pfx_cli_format format_of(const pfx_cli_array *array) {
    return pfx_cli_format_of(array->layout.scalars[0].type);
}

static pfx_cli_number number_at(const pfx_cli_array *array, size_t index) {
    return pfx_cli_load_number(format_of(array), array->data + index * array->layout.bytes);
}

/* Takes numbers of one type. NaNs go last. */
static bool is_below(pfx_cli_number a, pfx_cli_number b) {
    if (a.is_real)
        return a.real < b.real || (isnan(b.real) && !isnan(a.real));
    if (a.negative != b.negative)
        return a.negative;
    return a.negative ? a.magnitude > b.magnitude : a.magnitude < b.magnitude;
}

size_t pfx_cli_sorted_until(const pfx_cli_call *call, const pfx_cli_array *array) {
    size_t descends = pfx_cli_given(call, "descending") != NULL;
    for (size_t i = 1; i < array->count; i++)
        if (is_below(number_at(array, i - descends), number_at(array, i - !descends)))
            return i;
    return array->count;
}

pfx_status pfx_cli_expect_sorted(const pfx_cli_call *call, const char *path,
                                 const pfx_cli_array *array) {
    size_t fault = pfx_cli_sorted_until(call, array);
    if (fault == array->count)
        return PFX_SUCCESS;
    return pfx_fail(PFX_CLI_FAILED, "%s is not sorted: number %zu belongs before number %zu",
                    name_of(path), fault + 1, fault);
}

static pfx_status convert(const char *path, pfx_type type, pfx_cli_array *array) {
    if (array->layout.scalars[0].type == type)
        return PFX_SUCCESS;
    pfx_cli_array old = *array;
    pfx_status status = pfx_cli_make_scalars(type, old.count, array);
    for (size_t i = 0; status.code == PFX_OK && i < old.count; i++)
        if (!pfx_cli_store_number(format_of(array), number_at(&old, i),
                                  array->data + i * array->layout.bytes))
            status = pfx_fail(PFX_CLI_FAILED, "%s: number %zu does not fit %s; give --type",
                              name_of(path), i + 1, pfx_type_name(type));
    array->shape = old.shape;
    free(old.memory);
    return status;
}

static pfx_type common_type(const pfx_cli_array *a, const pfx_cli_array *b) {
    pfx_cli_format first = format_of(a), second = format_of(b);
    if (a->count == 0 || a->layout.scalars[0].type == b->layout.scalars[0].type)
        return b->layout.scalars[0].type;
    if (b->count == 0)
        return a->layout.scalars[0].type;
    if (first.kind == second.kind && first.bytes != second.bytes)
        return (first.bytes > second.bytes ? a : b)->layout.scalars[0].type;
    return first.kind == 'f' || second.kind == 'f' ? PFX_F64 : PFX_I64;
}

pfx_status pfx_cli_read_sorted_pair(pfx_cli_work *work, const char *path) {
    const pfx_cli_call *call = work->call;
    if (pfx_cli_is_stdin(path) && pfx_cli_is_stdin(call->operand))
        return pfx_fail(PFX_CLI_USAGE, "the two inputs cannot both be standard input");
    pfx_cli_call on_path = *call;
    on_path.operand = path;
    PFX_TRY(pfx_cli_read_input(&on_path, NULL, &work->side));
    PFX_TRY(pfx_cli_expect_sorted(call, path, &work->side));
    PFX_TRY(pfx_cli_read_input(call, NULL, &work->in));
    pfx_type type = common_type(&work->side, &work->in);
    PFX_TRY(convert(path, type, &work->side));
    return convert(call->operand, type, &work->in);
}
