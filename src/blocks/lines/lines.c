#include "blocks/lines/lines.h"

#include "blocks/monoid/ends.h"

#include <inttypes.h>

enum {
    MIN_THREADS = 16,
    MAX_THREADS = 256,   /* A seating's numbers have nine bits each. */
    MIN_STRIPS = 4,      /* A look-back has one child of a node for each. */
    MAX_SHORT_ITEMS = 8, /* For each thread. */
    SECTOR_WORDS = 8,
    SPARE_BYTES = 512, /* Of workgroup memory, for padding and single words. */
    TRADED_BYTES = 8,  /* For each thread, in lines::narrow. */
};

static bool has_gaps(const pfx_lines *lines, pfx_role role) {
    const pfx_port *port = &lines->planner->ports[role];
    return pfx_rows_have_gaps(port->rows);
}

/* Elsewhere the capacity bounds the lines. Any job may be given a value for each. */
static pfx_status check_empty_lines(const pfx_lines *lines) {
    const pfx_monoid_layout *layout = &lines->monoid->layout;
    uint64_t bytes = pfx_max(layout->value.bytes, lines->is_scan ? 0 : layout->out.bytes);
    uint64_t most = pfx_max_view_bytes(lines->planner) / pfx_max(bytes, 1);
    if (lines->axis.empty_lines <= most)
        return PFX_SUCCESS;
    return pfx_fail(PFX_ERROR_LIMIT,
                    "%" PRIu32 " lines (outer * inner) are too many: on this device a binding "
                    "holds a value for at most %" PRIu64,
                    lines->axis.empty_lines, most);
}

static pfx_status size_ports(const pfx_lines *lines) {
    pfx_planner *planner = lines->planner;
    const pfx_axis *axis = &lines->axis;
    const pfx_monoid_layout *layout = &lines->monoid->layout;
    pfx_size_strided(planner, PFX_ROLE_IN, layout->in.bytes, axis, axis->in);
    pfx_size_lines(planner, PFX_ROLE_INITIAL, layout->value.bytes, axis, 1);
    pfx_size_lines(planner, PFX_ROLE_TOTAL, layout->value.bytes, axis, 1);
    if (!lines->is_scan) {
        pfx_size_lines(planner, PFX_ROLE_OUT, layout->out.bytes, axis, 1);
        return PFX_SUCCESS;
    }
    pfx_port *out = pfx_size_strided(planner, PFX_ROLE_OUT, layout->out.bytes, axis, axis->out);
    if (layout->in.bytes == layout->out.bytes &&
        memcmp(&axis->in, &axis->out, sizeof axis->in) == 0)
        return PFX_SUCCESS;
    out->in_place_of = PFX_ROLE_NONE;
    return planner->usage.in_place
               ? pfx_fail(PFX_ERROR_ARGUMENT, "in_place needs the same strides for 'in' and 'out'")
               : PFX_SUCCESS;
}

pfx_status pfx_begin_lines(pfx_lines *lines) {
    const pfx_limits *limits = &lines->planner->target->granted.limits;
    const pfx_monoid *monoid = lines->monoid;
    uint32_t threads = pfx_min(pfx_max(lines->planner->tuning->lines_threads, MIN_THREADS),
                               limits->workgroup_threads);
    threads = 1U << pfx_log2(pfx_min(threads, MAX_THREADS));
    lines->workgroup_bytes = limits->workgroup_bytes - SPARE_BYTES;
    uint32_t traded = lines->is_scan && monoid->layout.out.bytes % 4 ? TRADED_BYTES : 0;
    while (threads > MIN_THREADS &&
           (threads + threads / 32) * monoid->value_bytes + threads * traded >
               lines->workgroup_bytes)
        threads /= 2;
    lines->threads = threads;
    lines->widest_bytes =
        pfx_max(monoid->value_bytes, pfx_max(monoid->layout.in.bytes, monoid->layout.out.bytes));
    PFX_TRY(check_empty_lines(lines));
    if (!lines->are_segments)
        PFX_TRY(size_ports(lines));

    /* A capacity that ends within the first block needs no work past its end. */
    uint64_t reach = pfx_divide_up(pfx_capacity(lines->planner), lines->axis.inner);
    lines->axis.length = pfx_min(lines->axis.length, pfx_max(reach, 1));
    return PFX_SUCCESS;
}

/* ---- Kernels ---- */

void pfx_begin_lines_kernel(pfx_builder *builder, const pfx_lines *lines, pfx_lines_kernel kernel) {
    const pfx_monoid *monoid = lines->monoid;
    pfx_begin_kernel(builder, lines->planner, kernel.file, kernel.label, lines->threads);
    pfx_add_view(builder, "output", pfx_element_view(monoid->layout.out.bytes), PFX_WRITE,
                 PFX_AT(OUT));
    if (!kernel.in_place)
        pfx_add_view(builder, "input", kernel.input, PFX_READ, PFX_AT(IN));
    pfx_add_monoid(builder, monoid, lines->is_scan && monoid->sums_floats);
    pfx_add_ends(builder, monoid);
    pfx_define_flag(builder, "ARE_SEGMENTS", lines->are_segments);
    if (lines->are_segments)
        pfx_add_view(builder, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    pfx_define(builder, "CELLS", pfx_max(kernel.cells, lines->threads));
    pfx_define(builder, "CELL_BATCH", kernel.spares_registers ? 2 : 4);
    pfx_define(builder, "TEAM", pfx_max(lines->planner->tuning->lines_team, 2));
    pfx_define_flag(builder, "IN_PLACE", kernel.in_place);
    pfx_define_flag(builder, "INNER_IS_ONE", kernel.inner_is_one);
    pfx_define_flag(builder, "IN_HAS_GAPS", has_gaps(lines, PFX_ROLE_IN));
    pfx_define_flag(builder, "OUT_HAS_GAPS", lines->is_scan && has_gaps(lines, PFX_ROLE_OUT));
    pfx_define_flag(builder, "IS_BUILT_IN", !monoid->code.is_callers);
    pfx_define_flag(builder, "IS_SCAN", lines->is_scan);
    pfx_define_flag(builder, "EXCLUSIVE", lines->is_exclusive);
    pfx_define_flag(builder, "IS_REVERSED", lines->is_reversed);
}

pfx_step pfx_end_lines_kernel(pfx_builder *builder, const pfx_lines *lines, bool in_place) {
    const pfx_axis *axis = &lines->axis;
    pfx_step step = pfx_end_kernel(builder);
    if (lines->is_scan)
        step.condition = in_place ? PFX_IF_IN_PLACE : PFX_IF_APART;
    pfx_set_arg(&step, "length", axis->length);
    pfx_set_arg(&step, "inner", axis->length ? axis->inner : axis->empty_lines);
    pfx_set_arg(&step, "in_outer_stride", axis->in.outer);
    pfx_set_arg(&step, "in_length_stride", axis->in.length);
    pfx_set_arg(&step, "in_inner_stride", axis->in.inner);
    pfx_set_arg(&step, "out_outer_stride", axis->out.outer);
    pfx_set_arg(&step, "out_length_stride", axis->out.length);
    pfx_set_arg(&step, "out_inner_stride", axis->out.inner);
    return step;
}

/* ---- Steps ---- */

uint32_t pfx_choose_columns(const pfx_lines *lines, uint32_t most) {
    enum { MANY_ROWS = 8 }; /* One ragged row among so many is worth the others' alignment. */
    most = pfx_min(pfx_max(most, 1), lines->threads / MIN_STRIPS);
    uint64_t rows = pfx_divide_up(lines->axis.inner, most);
    return rows >= MANY_ROWS ? most : pfx_divide_up(lines->axis.inner, rows);
}

uint32_t pfx_count_for_groups(const pfx_lines *lines, uint32_t group_lines, uint32_t groups) {
    const pfx_axis *axis = &lines->axis;
    uint64_t blocks = pfx_divide_up((uint64_t)group_lines * pfx_max(groups, 1), axis->inner);
    return pfx_min((blocks - 1) * axis->length * axis->inner + 1, UINT32_MAX);
}

void pfx_set_seating(pfx_step *step, pfx_seating seating) {
    uint32_t batches = seating.lines / seating.columns;
    pfx_set_arg(step, "seating",
                seating.columns | seating.strips << 9 | batches << 18 | seating.mode << 27);
}

/* A block that has only begun has all its lines already, so the grid is a block ahead of the count,
 * until it has all the workgroups that the capacity needs. */
static pfx_grid make_grid(const pfx_lines *lines, uint32_t group_lines, uint32_t parts,
                          pfx_counts counts) {
    const pfx_axis *axis = &lines->axis;
    uint64_t largest = pfx_min(pfx_capacity(lines->planner), counts.stop - 1);
    uint64_t most = pfx_max(pfx_divide_up(pfx_count_lines(axis, largest), group_lines) * parts, 1);
    uint64_t ahead = (pfx_divide_up(axis->inner, group_lines) + 1) * parts;
    ahead = axis->length ? pfx_min(ahead, most - 1) : most - 1;
    uint64_t per_group = (uint64_t)axis->length * group_lines / parts;
    return (pfx_grid){.per_group = pfx_min(pfx_max(per_group, 1), UINT32_MAX),
                      .max_groups = most - ahead,
                      .from_count = counts.from,
                      .stop_count = counts.stop,
                      .extra_groups = ahead};
}

void pfx_add_lines_step(const pfx_lines *lines, pfx_step step, pfx_seating seating, uint32_t parts,
                        pfx_counts counts) {
    pfx_set_seating(&step, seating);
    pfx_add_step(lines->planner, &step, make_grid(lines, seating.lines, parts, counts));
}

bool pfx_add_short_lines(const pfx_lines *lines, uint32_t longest, bool in_place) {
    const pfx_axis *axis = &lines->axis;
    uint32_t fitting =
        lines->planner->tuning->lines_stage_bytes / (lines->threads * lines->widest_bytes);
    uint32_t items = pfx_min(pfx_max(fitting, 1), MAX_SHORT_ITEMS);
    pfx_builder builder;
    pfx_begin_lines_kernel(&builder, lines,
                           (pfx_lines_kernel){"lines::short", "short_lines", .in_place = in_place});
    pfx_define(&builder, "ITEMS", items);
    pfx_step step = pfx_end_lines_kernel(&builder, lines, in_place);

    uint32_t most = lines->threads * items / pfx_max(axis->length, 1);
    if (axis->length > longest || most == 0)
        return false;
    uint32_t inner = axis->length ? axis->inner : axis->empty_lines;
    uint32_t whole = inner <= most ? inner : pfx_min(SECTOR_WORDS, most);
    uint32_t group_lines = pfx_round_down(most, whole);
    pfx_set_arg(&step, "group_lines", group_lines);
    pfx_add_step(lines->planner, &step, make_grid(lines, group_lines, 1, (pfx_counts){0}));
    return true;
}
