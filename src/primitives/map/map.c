#include "blocks/elements/elements.h"
#include "blocks/tile/tile.h"
#include "core/plan/declare.h"
#include "core/plan/sources.h"

/* The caller's `lift` and `finish`. The module `plan` gains Lifted, the type between them. */
typedef struct functions {
    pfx_user_code code;
    pfx_signature lift, finish;
    pfx_layout in, out;
} functions;

typedef struct map {
    pfx_planner *planner;
    const functions *functions; /* NULL for a conversion. */
    pfx_type in_type, out_type; /* Of a conversion. */
    uint32_t in_bytes, out_bytes;
} map;

/* ---- What it does to an element ---- */

static pfx_status match_functions(pfx_arena *arena, functions *read) {
    pfx_signature *lift = &read->lift, *finish = &read->finish;
    *lift = (pfx_signature){"lift", "fn lift(x: In, index: u32) -> T", 2, .optional = true};
    PFX_TRY(pfx_plain_shape(arena, "u32", &lift->parameters[1]));
    *finish = (pfx_signature){"finish",
                              "fn finish(x: T, index: u32) -> Out",
                              2,
                              .parameters = {NULL, lift->parameters[1]},
                              .optional = true,
                              .may_write = true};
    PFX_TRY(pfx_match_function(&read->code, lift));
    finish->parameters[0] = lift->result;
    PFX_TRY(pfx_match_function(&read->code, finish));
    if (!lift->found && !finish->found)
        return pfx_fail_at(read->code.outline.tokens, "a map needs '%s', '%s', or both",
                           lift->usage, finish->usage);
    read->code.companion = pfx_format(arena, "alias Lifted = %s;\n",
                                      lift->found ? lift->result_type : finish->parameter_types[0]);
    return PFX_SUCCESS;
}

static const pfx_signature *first_of(const functions *both) {
    return both->lift.found ? &both->lift : &both->finish;
}

static pfx_status make_functions(pfx_arena *arena, const pfx_code_request *request, void *value) {
    const pfx_type *types = request->options.data;
    functions *read = value;
    PFX_TRY(pfx_read_user_code(arena, request->wgsl, PFX_USER_PREFIX, &read->code));
    read->code.id = request->id;
    read->code.is_callers = true;
    PFX_TRY(match_functions(arena, read));
    pfx_code_element in = {first_of(read), .stored = types[0], .option = "in_type"};
    pfx_code_element out = {read->finish.found ? &read->finish : &read->lift, .is_result = true,
                            .stored = types[1], .option = "out_type"};
    PFX_TRY(pfx_add_element(&read->code, in, &read->in));
    return pfx_add_element(&read->code, out, &read->out);
}

static pfx_status read_functions(map *m, const pfx_map_desc *desc) {
    const pfx_type types[] = {desc->in_type, desc->out_type};
    pfx_code_request request = {make_functions, sizeof(functions), desc->wgsl,
                                .options = {types, sizeof types}};
    const void *value = NULL;
    PFX_TRY(pfx_remember_code(m->planner, request, &value));
    const functions *read = m->functions = value;
    if (read->lift.uses_parameter[1] || read->finish.uses_parameter[1])
        pfx_use_index(m->planner);
    pfx_add_user_ports(m->planner, &read->code);
    m->planner->idles_in = !first_of(read)->uses_parameter[0];
    m->planner->idles_out = read->finish.gives_nothing;
    m->in_bytes = read->in.bytes;
    m->out_bytes = read->out.bytes;
    return PFX_SUCCESS;
}

static pfx_status read_conversion(map *m, const pfx_map_desc *desc) {
    m->in_type = desc->in_type;
    m->out_type = pfx_type_or(desc->out_type, desc->in_type);
    PFX_TRY(pfx_check_type(m->in_type));
    PFX_TRY(pfx_check_type(m->out_type));
    m->in_bytes = pfx_type_bytes(m->in_type);
    m->out_bytes = pfx_type_bytes(m->out_type);
    return pfx_check_conversion(m->in_type, m->out_type);
}

static pfx_status lay_out(pfx_arena *arena, const pfx_map_desc *desc, pfx_monoid_layout *layout) {
    if (!desc->wgsl) {
        map m = {0};
        PFX_TRY(read_conversion(&m, desc));
        layout->in = (pfx_layout){m.in_bytes, 1, {{.type = pfx_type_or(m.in_type, PFX_U32)}}};
        layout->out = (pfx_layout){m.out_bytes, 1, {{.type = pfx_type_or(m.out_type, PFX_U32)}}};
        return PFX_SUCCESS;
    }
    PFX_TRY(pfx_check_source_length(desc->wgsl));
    const pfx_type types[] = {desc->in_type, desc->out_type};
    pfx_code_request request = {.wgsl = desc->wgsl, .options = {types, sizeof types}};
    functions read = {0};
    PFX_TRY(make_functions(arena, &request, &read));
    layout->in = read.in;
    layout->out = read.finish.gives_nothing ? (pfx_layout){0} : read.out;
    return PFX_SUCCESS;
}

pfx_status pfx_layout_map(const pfx_map_desc *desc, pfx_monoid_layout *layout) {
    PFX_NEED(desc);
    PFX_NEED(layout);
    *layout = (pfx_monoid_layout){0};
    pfx_arena arena = {0};
    pfx_status status = lay_out(&arena, desc, layout);
    pfx_arena_release(&arena);
    return status;
}

/* For map::functions. */
static void add_functions(pfx_builder *kernel, const map *m) {
    pfx_define(kernel, "IN_BITS", 8 * m->in_bytes);
    pfx_define(kernel, "OUT_BITS", 8 * m->out_bytes);
    pfx_define_flag(kernel, "HAS_WGSL", m->functions != NULL);
    if (m->functions) {
        pfx_add_user_code(kernel, &m->functions->code);
        pfx_define_flag(kernel, "HAS_LIFT", m->functions->lift.found != NULL);
        pfx_define_flag(kernel, "HAS_FINISH", m->functions->finish.found != NULL);
        return;
    }
    pfx_define_flag(kernel, "IN_IS_SIGNED", pfx_type_is_signed(m->in_type));
    pfx_define_flag(kernel, "OUT_IS_SIGNED", pfx_type_is_signed(m->out_type));
    pfx_define(kernel, "IN_INFINITY", pfx_type_infinity(m->in_type));
    pfx_define(kernel, "OUT_INFINITY", pfx_type_infinity(m->out_type));
}

/* ---- How elements move ---- */

/* See map::striped. The other way is map::staged. */
static bool is_striped(const map *m) {
    return pfx_has_port(m->planner, PFX_ROLE_EXTRA_0);
}

static pfx_status choose_tile(const map *m, uint32_t max_items, pfx_tile *tile) {
    const pfx_planner *planner = m->planner;
    pfx_tile_needs needs = {.widest_bytes = pfx_max(m->in_bytes, m->out_bytes),
                            .narrowest_bytes = pfx_min(m->in_bytes, m->out_bytes),
                            .value_bytes = 4,
                            .max_items = max_items};
    if (!is_striped(m))
        return pfx_choose_tile(planner, needs, tile);
    tile->threads = pfx_min(pfx_max(planner->tuning->map_threads, 1),
                            planner->target->granted.limits.workgroup_threads);
    tile->items = pfx_max(4 * planner->tuning->map_words / pfx_max(needs.widest_bytes, 4), 1);
    tile->elements = tile->threads * tile->items;
    return PFX_SUCCESS;
}

static void add_kernel(const map *m, const pfx_tile *tile, pfx_grid grid, bool in_place) {
    bool striped = is_striped(m);
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, m->planner, striped ? "map::striped" : "map::staged", "map",
                     tile->threads);
    if (striped)
        pfx_define(&kernel, "ITEMS", tile->items);
    else
        pfx_add_tile(&kernel, tile, PFX_STAGE_MOVES_ARRAYS);
    pfx_add_view(&kernel, "output", striped ? pfx_element_view(m->out_bytes) : PFX_VIEW_ARRAY,
                 PFX_WRITE, PFX_AT(OUT));
    /* In place, the kernel reads through the view that it writes: WebGPU allows no second one. */
    if (!in_place)
        pfx_add_view(&kernel, "input", striped ? PFX_VIEW_WORDS : PFX_VIEW_ARRAY, PFX_READ,
                     PFX_AT(IN));
    pfx_define_flag(&kernel, "IN_PLACE", in_place);
    add_functions(&kernel, m);
    pfx_step step = pfx_end_kernel(&kernel);
    step.condition = in_place ? PFX_IF_IN_PLACE : PFX_IF_APART;
    pfx_add_step(m->planner, &step, grid);
}

static void add_steps(const map *m, const pfx_tile *tile, pfx_grid grid) {
    grid.per_group = tile->elements;
    add_kernel(m, tile, grid, false);
    if (m->planner->usage.in_place)
        add_kernel(m, tile, grid, true);
}

static pfx_status plan_map(pfx_planner *planner, const void *descriptor) {
    const pfx_map_desc *desc = descriptor;
    map m = {.planner = planner};
    PFX_TRY(desc->wgsl ? read_functions(&m, desc) : read_conversion(&m, desc));
    bool is_one_size = m.in_bytes == m.out_bytes;
    if (planner->usage.in_place && !is_one_size)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "in_place needs elements of one size, but %u bytes go in and %u come out",
                        m.in_bytes, m.out_bytes);
    pfx_size_port(planner, PFX_ROLE_IN, m.in_bytes);
    pfx_size_port(planner, PFX_ROLE_OUT, m.out_bytes)->in_place_of =
        is_one_size ? PFX_ROLE_IN : PFX_ROLE_NONE;

    /* A small tile is quicker while the arrays fit the cache. */
    uint32_t widest = pfx_max(pfx_max(m.in_bytes, m.out_bytes), 1);
    pfx_tile large, small;
    PFX_TRY(choose_tile(&m, 0, &large));
    PFX_TRY(choose_tile(&m, pfx_max(4 * planner->tuning->map_short_words / widest, 1), &small));
    uint32_t from_count = 0;
    if (2 * small.elements < large.elements) {
        from_count = planner->tuning->map_short_bytes / widest + 1;
        add_steps(&m, &small, (pfx_grid){.stop_count = from_count});
    }
    add_steps(&m, &large, (pfx_grid){.from_count = from_count});
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN)}, {PFX_ARRAY_OUT(OUT), .in_place_of = PFX_ROLE_IN}, {0}};

#define OPTIONS(X)                                                                                 \
    X(wgsl)                                                                                        \
    X(in_type, .names = pfx_name_type)                                                             \
    X(out_type, .names = pfx_name_type) PFX_IN_PLACE_OPTION(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(map, pfx_map_desc, OPTIONS, pfx_only_count, ports, .streams = true, .plan = plan_map);
