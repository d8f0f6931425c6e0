#include "bench/cases.h"

#include "bench/draw.h"
#include "check/filter.h"
#include "core/base/numbers.h"
#include "core/base/status.h"

#include <inttypes.h>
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
    current->draws_done = 0;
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
    return true;
}

/* ---- Drawn cases ---- */

static bool can_be_drawn(const pfx_bench_row *row) {
    return row->primitive && row->shapes && !row->measure && !row->disable;
}

static bool falls_on(pfx_draw draw, const pfx_bench_row *row) {
    size_t rows = 0, place = 0;
    for (pfx_bench_case other = {0}; next_row(&other);) {
        if (other.row == row)
            place = rows;
        rows += can_be_drawn(other.row) && other.row->primitive == row->primitive;
    }
    return rows > 0 && pfx_draw_row(draw, rows) == place;
}

static void take_draw(pfx_draw draw, pfx_bench_case *current) {
    pfx_bench_shape listed[32];
    size_t count = 0;
    for (char *text = (char *)current->row->shapes; *text && count < PFX_COUNT(listed);)
        listed[count++] = read_shape(text, &text);
    pfx_bench_shape shape = current->shape = pfx_draw_shape(draw, listed, count);

    char outer[24] = "", inner[24] = "";
    if (shape.outer > 1 || shape.inner > 1)
        (void)snprintf(outer, sizeof outer, "%" PRIu64 "x", shape.outer);
    if (shape.inner > 1)
        (void)snprintf(inner, sizeof inner, "x%" PRIu64, shape.inner);
    (void)snprintf(current->name, sizeof current->name, "drawn-%" PRIu64 "/%s/%s%" PRIu64 "%s",
                   draw.seed, current->row->name, outer, shape.length, inner);
}

static bool next_drawn_case(uint64_t seed, pfx_bench_case *current) {
    do {
        while (current->row && can_be_drawn(current->row) && current->draws_done < PFX_DRAWS) {
            pfx_draw draw = {seed, current->row->primitive, current->draws_done++};
            if (falls_on(draw, current->row)) {
                take_draw(draw, current);
                return true;
            }
        }
    } while (next_row(current));
    return false;
}

/* ---- Either ---- */

bool pfx_next_bench_case(const char *filter, pfx_bench_case *current) {
    static const char drawn[] = "drawn-";
    bool is_drawn = filter && strncmp(filter, drawn, strlen(drawn)) == 0;
    uint64_t seed = is_drawn ? strtoull(filter + strlen(drawn), NULL, 10) : 0;
    while (is_drawn ? next_drawn_case(seed, current) : next_case(current)) {
        current->count = current->shape.outer * current->shape.length * current->shape.inner;
        if (pfx_filter_selects(filter, current->name))
            return true;
    }
    return false;
}

pfx_bench_shape pfx_shape_for_software(pfx_bench_shape shape) {
    enum { MOST = 1 << 18 };
    shape.inner = pfx_min(shape.inner, MOST >> (shape.length > 1 ? 6 : 0));
    shape.length = pfx_min(shape.length, MOST / shape.inner >> (shape.outer > 1));
    shape.outer = pfx_min(shape.outer, MOST / pfx_max(shape.length * shape.inner, 1));
    return shape;
}
