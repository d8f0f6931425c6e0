#include "bench/cases.h"

#include "check/filter.h"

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

static bool next_row(pfx_bench_case *current) {
    current->row = current->row ? current->row + 1 : tables[0];
    while (!current->row->name) {
        if (++current->table == PFX_COUNT(tables))
            return false;
        current->row = tables[current->table];
    }
    current->lengths_left = current->row->lengths;
    return true;
}

static bool next_case(pfx_bench_case *current) {
    if (!current->lengths_left && !next_row(current))
        return false;
    const char *length = current->lengths_left;
    if (!length) {
        current->count = 0;
        (void)snprintf(current->name, sizeof current->name, "%s", current->row->name);
        return true;
    }
    char *end;
    current->count = strtoull(length, &end, 10);
    if (*end == '^')
        current->count = UINT64_C(1) << strtoull(end + 1, &end, 10);
    if (*end == '-')
        current->count -= strtoull(end + 1, &end, 10);
    (void)snprintf(current->name, sizeof current->name, "%s/%.*s", current->row->name,
                   (int)(end - length), length);
    current->lengths_left = *end ? end + 1 : NULL;
    return true;
}

bool pfx_next_bench_case(const char *filter, pfx_bench_case *current) {
    while (next_case(current))
        if (pfx_filter_selects(filter, current->name))
            return true;
    return false;
}
