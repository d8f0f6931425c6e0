/* Plans kernels/scan. */
#include "plan/chain.h"
#include "primitives/fold.h"

typedef struct scan {
    const pfx_scan_desc *desc;
    pfx_monoid monoid;
    pfx_chain chain;
} scan;

/* In place, the kernel reads through the view that it writes: WebGPU allows no second one. */
static const pfx_builder *scan_kernel(pfx_planner *planner, const scan *s, pfx_tile tile,
                                      bool in_place) {
    const pfx_monoid_layout *layout = &s->monoid.layout;
    pfx_view_kind kind = pfx_array_view(planner, in_place ? 5 : 7);
    tile = pfx_stage_for(tile, kind);
    pfx_builder *kernel = pfx_begin_tile_kernel(planner, "scan", &tile);
    pfx_add_view(kernel, "output", kind, PFX_WRITE, PFX_AT(OUT));
    if (!in_place)
        pfx_add_view(kernel, "input", kind, PFX_READ, PFX_AT(IN));
    pfx_add_tile_reader(kernel, "input", in_place ? "output" : "input", kind, layout->in.bytes);
    pfx_add_tile_writer(kernel, "output", "output", kind, layout->out.bytes);
    pfx_add_fold(kernel, &s->monoid);
    pfx_add_chain(kernel, &s->chain);
    pfx_define_flag(kernel, "EXCLUSIVE", s->desc->exclusive);
    pfx_define_flag(kernel, "STOPS_AT_COUNT", s->desc->wgsl != NULL);
    pfx_add_part(kernel, "tile/fold");
    pfx_add_pins(kernel, s->chain.is_nested);
    pfx_add_part(kernel, s->chain.is_nested ? "scan/nested" : "scan/flat");
    pfx_add_part(kernel, "scan/scan");
    pfx_end_kernel(kernel);
    return kernel;
}

static void add_steps(pfx_planner *planner, const scan *s, pfx_tile tile, pfx_grid grid) {
    grid.per_group = tile.elements;
    pfx_add_chain_steps(&s->chain, pfx_make_step(scan_kernel(planner, s, tile, false), grid),
                        PFX_IF_APART);
    if (s->desc->in_place)
        pfx_add_chain_steps(&s->chain, pfx_make_step(scan_kernel(planner, s, tile, true), grid),
                            PFX_IF_IN_PLACE);
}

/* On WebGPU, a smaller tile takes 2 microseconds off a short scan. On Vulkan it would gain less
 * than its compiling is worth. Gives the least count that it does not serve. */
static pfx_status add_short_steps(pfx_planner *planner, scan *s, pfx_tile_needs needs,
                                  const pfx_tile *large, uint32_t *stop_count) {
    pfx_tile tile;
    needs.long_runs = false;
    needs.max_items = pfx_tuned(planner->target, "scan.short_items");
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    if (2 * tile.elements >= large->elements)
        return PFX_SUCCESS;
    uint32_t shared = pfx_max(pfx_share_chain(planner, &s->chain, &tile), 1);
    *stop_count = pfx_min(shared, pfx_tuned(planner->target, "scan.short_count") + 1);
    /* Every plan has the kernel, so that a new capacity compiles nothing. */
    add_steps(planner, s, tile, (pfx_grid){.stop_count = *stop_count});
    return PFX_SUCCESS;
}

static pfx_status plan_scan(pfx_planner *planner, const void *descriptor) {
    const pfx_scan_desc *desc = descriptor;
    scan s = {.desc = desc};
    pfx_set_usage(planner, (pfx_usage){desc->capacity, desc->in_place, desc->any_offset,
                                       desc->shared_buffer});
    PFX_TRY(pfx_plan_monoid(planner, desc->type, desc->op, desc->wgsl, &s.monoid));
    uint32_t in = s.monoid.layout.in.bytes, out = s.monoid.layout.out.bytes;
    if (desc->in_place && in != out)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "in_place needs elements of one size, but %u bytes go in and %u come out",
                        in, out);
    pfx_add_fold_ports(planner, &s.monoid, desc->initial);
    pfx_add_port(planner, PFX_ROLE_OUT,
                 (pfx_port){.kind = PFX_PORT_ARRAY,
                            .bytes = out,
                            .written = true,
                            .in_place_of = in == out ? PFX_ROLE_IN : PFX_ROLE_NONE});

    /* Wide elements, and WebGPU's bounds checks, cost each thread more registers beside its run. */
    bool is_webgpu = planner->target->dialect != PFX_DIALECT_GLSL;
    pfx_tile_needs needs = {.widest_bytes = pfx_max(in, out),
                            .narrowest_bytes = pfx_min(in, out),
                            .value_bytes = s.monoid.value_bytes,
                            .long_runs = is_webgpu ? pfx_min(in, out) > 4 || (in == 4 && out == 4)
                                                   : pfx_min(in, out) > 8};
    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    s.chain = pfx_plan_chain(planner, &tile, needs.value_bytes);
    s.chain.is_nested = s.monoid.sums_floats;
    uint32_t from_count = 0;
    if (is_webgpu)
        PFX_TRY(add_short_steps(planner, &s, needs, &tile, &from_count));
    add_steps(planner, &s, tile, (pfx_grid){.from_count = from_count});
    return PFX_SUCCESS;
}

static const pfx_field fields[] = {
    PFX_FOLD_FIELDS(pfx_scan_desc),
    PFX_FIELD(pfx_scan_desc, exclusive, BOOL),
    PFX_FIELD(pfx_scan_desc, in_place, BOOL),
    {0},
};

const pfx_primitive pfx_scan_primitive = {"scan", sizeof(pfx_scan_desc), fields, plan_scan};
