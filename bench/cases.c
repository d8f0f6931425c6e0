#include "bench/cases.h"

#include "check/filter.h"
#include "core/base/numbers.h"
#include "core/base/status.h"

#include <stdio.h>
#include <stdlib.h>

#define X(table) extern const pfx_bench_row table[];
#include "rows.inc"
#undef X

static const pfx_bench_row *const tables[] = {
#define X(table) table,
#include "rows.inc"
#undef X
};

static const pfx_bench_row *current_table(const pfx_bench_case *current) {
    if (current->table < PFX_COUNT(tables))
        return tables[current->table];
    return current->more_tables ? current->more_tables[current->table - PFX_COUNT(tables)] : NULL;
}

static bool next_row(pfx_bench_case *current) {
    current->row = current->row ? current->row + 1 : tables[0];
    while (!current->row->name) {
        current->table++;
        if (!(current->row = current_table(current)))
            return false;
    }
    current->shapes_left = current->row->shapes;
    return true;
}

static uint64_t read_size(const char *text, char **end) {
    uint64_t size = strtoull(text, end, 10);
    if (**end == '^')
        size = UINT64_C(1) << strtoull(*end + 1, end, 10);
    return **end == '-' ? size - strtoull(*end + 1, end, 10) : size;
}

static pfx_bench_shape read_shape(const char *text, char **end) {
    uint64_t first = read_size(text, end);
    if (**end != 'x')
        return (pfx_bench_shape){1, first, 1};
    uint64_t length = read_size(*end + 1, end);
    return (pfx_bench_shape){first, length, **end == 'x' ? read_size(*end + 1, end) : 1};
}

static bool next_case(pfx_bench_case *current) {
    if (!current->shapes_left && !next_row(current))
        return false;
    const char *text = current->shapes_left;
    if (text) {
        char *end;
        current->shape = read_shape(text, &end);
        (void)snprintf(current->name, sizeof current->name, "%s/%.*s", current->row->name,
                       (int)(end - text), text);
        current->shapes_left = *end ? end + 1 : NULL;
    } else {
        current->shape = (pfx_bench_shape){1, 0, 1};
        (void)snprintf(current->name, sizeof current->name, "%s", current->row->name);
    }
    current->count = current->shape.outer * current->shape.length * current->shape.inner;
    return true;
}

bool pfx_next_bench_case(const char *filter, pfx_bench_case *current) {
    while (next_case(current))
        if (pfx_filter_selects(filter, current->name))
            return true;
    return false;
}

pfx_bench_shape pfx_shape_for_software(pfx_bench_shape shape) {
    enum { MOST = 1 << 18 };
    shape.inner = pfx_min(shape.inner, MOST >> (shape.length > 1 ? 6 : 0));
    shape.length = pfx_min(shape.length, MOST / shape.inner >> (shape.outer > 1));
    shape.outer = pfx_min(shape.outer, MOST / pfx_max(shape.length * shape.inner, 1));
    return shape;
}
