#include "blocks/look_back/look_back.h"
#include "blocks/monoid/ends.h"
#include "primitives/scan/axis.h"

typedef struct scan {
    pfx_planner *planner;
    const pfx_scan_desc *desc;
    const pfx_monoid *monoid;
    pfx_look_back look_back;
} scan;

/* Whether it is a min or max of floats whose input and output have one type. */
static bool copies_winners(const pfx_monoid *monoid) {
    const pfx_monoid_layout *layout = &monoid->layout;
    return monoid->has_key && monoid->value_bytes == 4 &&
           layout->in.scalars[0].type == layout->out.scalars[0].type;
}

static void add_kernel(const scan *s, const pfx_tile *tile, pfx_grid grid, bool in_place) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, s->planner, "scan::scan", "scan", tile->threads);
    pfx_add_tile(&kernel, tile, PFX_STAGE_MOVES_ARRAYS);
    pfx_view_kind kind =
        in_place ? pfx_overwritten_view(s->planner, PFX_VIEW_ARRAY) : PFX_VIEW_ARRAY;
    pfx_add_view(&kernel, "output", kind, PFX_WRITE, PFX_AT(OUT));
    if (!in_place)
        pfx_add_view(&kernel, "input", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(IN));
    pfx_add_monoid(&kernel, s->monoid, s->look_back.is_nested);
    pfx_add_ends(&kernel, s->monoid);
    pfx_add_look_back(&kernel, &s->look_back, in_place);
    pfx_define_flag(&kernel, "IN_PLACE", in_place);
    pfx_define_flag(&kernel, "COPIES_WINNERS", copies_winners(s->monoid));
    pfx_define_flag(&kernel, "EXCLUSIVE", s->desc->exclusive);
    pfx_define_flag(&kernel, "STOPS_AT_COUNT", s->desc->wgsl || s->desc->reverse);
    if (grid.stop_count)
        pfx_read_own_count(&kernel, pfx_capacity(s->planner) < grid.stop_count);
    pfx_step step = pfx_end_kernel(&kernel);
    step.condition = in_place ? PFX_IF_IN_PLACE : PFX_IF_APART;
    pfx_add_look_back_steps(s->planner, &s->look_back, step, grid);
}

static void add_steps(const scan *s, pfx_tile *tile, pfx_grid grid) {
    tile->is_reversed = s->desc->reverse;
    grid.per_group = tile->elements;
    add_kernel(s, tile, grid, false);
    if (s->planner->usage.in_place)
        add_kernel(s, tile, grid, true);
}

/* A smaller tile takes 1.5 to 2 microseconds off a short scan. Gives the least count that it does
 * not serve. */
static pfx_status add_short_steps(scan *s, pfx_tile_needs needs, const pfx_tile *large,
                                  uint32_t *stop_count) {
    const pfx_tuning *tuning = s->planner->tuning;
    pfx_tile tile;
    needs.long_strips = false;
    bool is_webgpu = s->planner->target->dialect != PFX_DIALECT_GLSL;
    needs.max_items = is_webgpu ? tuning->scan_short_items : tuning->scan_vulkan_short_items;
    PFX_TRY(pfx_choose_tile(s->planner, needs, &tile));
    if (needs.max_items == 0 || 2 * tile.elements >= large->elements)
        return PFX_SUCCESS;
    uint32_t shared = pfx_max(pfx_share_look_back(s->planner, &s->look_back, &tile), 1);
    *stop_count = pfx_min(shared, tuning->scan_short_count + 1);
    /* Every plan has the kernel, so that a new capacity compiles nothing. */
    add_steps(s, &tile, (pfx_grid){.stop_count = *stop_count});
    return PFX_SUCCESS;
}

static pfx_status plan_scan(pfx_planner *planner, const void *descriptor) {
    scan s = {.planner = planner, .desc = descriptor};
    pfx_axis axis;
    pfx_monoid_source source = PFX_MONOID_OF(s.desc);
    PFX_TRY(pfx_plan_axis(planner, &axis));
    PFX_TRY(pfx_add_arg_options(
        &source, (pfx_arg_options){s.desc->last_of_tie, s.desc->bare_indices, s.desc->reverse}));
    PFX_TRY(pfx_plan_monoid(planner, source, &s.monoid));
    uint32_t in = s.monoid->layout.in.bytes, out = s.monoid->layout.out.bytes;
    if (planner->usage.in_place && in != out)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "in_place needs elements of one size, but %u bytes go in and %u come out",
                        in, out);
    if (axis.is_given)
        return pfx_plan_axis_scan((pfx_lines){planner, s.monoid, axis, .is_scan = true,
                                              .is_exclusive = s.desc->exclusive,
                                              .is_reversed = s.desc->reverse});
    pfx_size_port(planner, PFX_ROLE_IN, in);
    pfx_size_port(planner, PFX_ROLE_OUT, out)->in_place_of =
        in == out ? PFX_ROLE_IN : PFX_ROLE_NONE;
    pfx_size_end(planner, s.monoid, PFX_ROLE_INITIAL);
    pfx_size_end(planner, s.monoid, PFX_ROLE_TOTAL);

    /* Wide elements, and WebGPU's bounds checks, cost a thread more registers beside its strip. */
    bool is_webgpu = planner->target->dialect != PFX_DIALECT_GLSL;
    pfx_tile_needs needs = {.widest_bytes = pfx_max(in, out),
                            .narrowest_bytes = pfx_min(in, out),
                            .value_bytes = s.monoid->value_bytes,
                            .long_strips = is_webgpu ? pfx_min(in, out) > 4 || (in == 4 && out == 4)
                                                     : pfx_min(in, out) > 8};
    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    s.look_back = pfx_plan_look_back(planner, &tile, needs.value_bytes);
    s.look_back.is_nested = s.monoid->sums_floats;
    uint32_t from_count = 0;
    PFX_TRY(add_short_steps(&s, needs, &tile, &from_count));
    add_steps(&s, &tile, (pfx_grid){.from_count = from_count});
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)},
                                 {PFX_ARRAY_OUT(OUT), .in_place_of = PFX_ROLE_IN},
                                 PFX_INITIAL_PORT,
                                 PFX_TOTAL_PORT,
                                 {0}};

#define OPTIONS(X)                                                                                 \
    PFX_MONOID_OPTIONS(X)                                                                          \
    PFX_INITIAL_OPTION(X)                                                                          \
    X(exclusive)                                                                                   \
    X(reverse)                                                                                     \
    PFX_ARG_OPTIONS(X)                                                                             \
    PFX_AXIS_OPTIONS(X)                                                                            \
    PFX_IN_STRIDE_OPTIONS(X) PFX_OUT_STRIDE_OPTIONS(X) PFX_IN_PLACE_OPTION(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(scan, pfx_scan_desc, OPTIONS, pfx_only_count, ports, .streams = true,
              .plan = plan_scan);
