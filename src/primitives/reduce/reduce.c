#include "blocks/monoid/ends.h"
#include "blocks/tile/tile.h"
#include "primitives/reduce/axis.h"

/* The values of the arg "phase". See reduce::reduce. */
enum { WHOLE, SHARES, PARTIALS };

/* Of partial results that each thread of the last dispatch holds at once. */
enum { MAX_PARTIAL_BYTES = 128 };

static pfx_step build_kernel(pfx_planner *planner, const pfx_monoid *monoid, const pfx_tile *tile,
                             uint32_t max_groups) {
    uint64_t groups = pfx_min(pfx_capacity(planner) / tile->elements + 1, max_groups);
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "reduce::reduce", "reduce", tile->threads);
    pfx_add_tile(&kernel, tile, PFX_STAGE_MOVES_ARRAYS);
    pfx_add_view(&kernel, "input", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(IN));
    pfx_add_monoid(&kernel, monoid, false);
    pfx_add_ends(&kernel, monoid);
    pfx_add_view(&kernel, "partials", PFX_VIEW_WORDS, PFX_WRITE,
                 pfx_reserve_scratch(planner, groups * monoid->value_bytes));
    pfx_add_view(&kernel, "output", pfx_element_view(monoid->layout.out.bytes), PFX_WRITE,
                 PFX_AT(OUT));
    pfx_define(&kernel, "MAX_GROUPS", max_groups);
    pfx_define_flag(&kernel, "STOPS_AT_COUNT", true);
    pfx_define_flag(&kernel, "SUITS_ANY_ORDER", monoid->commutes && tile->row_words % 4 == 0);
    pfx_define_flag(&kernel, "HAS_KEY", monoid->has_key);
    return pfx_end_kernel(&kernel);
}

static pfx_status plan_flat(pfx_planner *planner, const pfx_monoid *monoid) {
    uint32_t in = monoid->layout.in.bytes;
    pfx_size_port(planner, PFX_ROLE_IN, in);
    pfx_size_port(planner, PFX_ROLE_OUT, monoid->layout.out.bytes);
    pfx_size_end(planner, monoid, PFX_ROLE_INITIAL);
    pfx_size_end(planner, monoid, PFX_ROLE_TOTAL);

    pfx_tile tile;
    pfx_tile_needs needs = {
        .widest_bytes = in, .narrowest_bytes = in, .value_bytes = monoid->value_bytes};
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    uint32_t max_groups =
        pfx_min(pfx_max(planner->tuning->reduce_groups, 1),
                tile.threads * pfx_divide_up(MAX_PARTIAL_BYTES, monoid->value_bytes));
    pfx_step step = build_kernel(planner, monoid, &tile, max_groups);

    uint32_t many = planner->tuning->reduce_whole_tiles * tile.elements + 1;
    const pfx_grid grids[] = {
        [WHOLE] = {.stop_count = many},
        [SHARES] = {.per_group = tile.elements, .max_groups = max_groups, .from_count = many},
        [PARTIALS] = {.from_count = many},
    };
    for (uint32_t phase = WHOLE; phase <= PARTIALS; phase++) {
        pfx_set_arg(&step, "phase", phase);
        pfx_add_step(planner, &step, grids[phase]);
    }
    return PFX_SUCCESS;
}

static pfx_status plan_reduce(pfx_planner *planner, const void *descriptor) {
    const pfx_reduce_desc *desc = descriptor;
    pfx_lines lines = {.planner = planner};
    pfx_monoid_source source = PFX_MONOID_OF(desc);
    PFX_TRY(pfx_plan_axis(planner, &lines.axis));
    PFX_TRY(pfx_add_arg_options(
        &source, (pfx_arg_options){desc->last_of_tie, .bare_indices = desc->bare_indices}));
    PFX_TRY(pfx_plan_monoid(planner, source, &lines.monoid));
    return lines.axis.is_given ? pfx_plan_axis_reduce(lines) : plan_flat(planner, lines.monoid);
}

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN)}, {PFX_VALUE_OUT(OUT)}, PFX_INITIAL_PORT, PFX_TOTAL_PORT, {0}};

#define OPTIONS(X)                                                                                 \
    PFX_MONOID_OPTIONS(X)                                                                          \
    PFX_INITIAL_OPTION(X) PFX_ARG_OPTIONS(X) PFX_AXIS_OPTIONS(X) PFX_IN_STRIDE_OPTIONS(X)          \
        PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(reduce, pfx_reduce_desc, OPTIONS, pfx_only_count, ports, .streams = true,
              .plan = plan_reduce);
