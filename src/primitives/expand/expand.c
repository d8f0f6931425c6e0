/* Plans an expansion: a scan of the counts unless offsets are given, the cuts of expand::path, and
 * the kernel that writes the outputs. */
#include "blocks/collectives/collectives.h"
#include "blocks/elements/elements.h"
#include "core/plan/declare.h"
#include "core/plan/parts.h"
#include "core/plan/sources.h"
#include "primitives/primitives.h"

enum { OUTPUTS_EXTENT = 1, CUT_THREADS = 64, THREAD_STEPS = 32 };

/* Sums the counts in 64 bits, and keeps each owner's end at the largest u32 once it passes that. */
static const char ends_monoid[] =
    "alias T = vec2u;\n"
    "fn identity() -> T { return T(); }\n"
    "fn combine(a: T, b: T) -> T { return a + b + T(0u, u32(a.x + b.x < a.x)); }\n"
    "fn lift(x: u32, index: u32) -> T { return T(x, 0u); }\n"
    "fn finish(x: T, index: u32) -> u32 { return select(x.x, 0xffffffffu, x.y != 0u); }\n";

typedef struct finisher {
    pfx_user_code code;
    pfx_layout out;
    bool gives_nothing;
} finisher;

typedef struct expansion {
    pfx_planner *planner;
    const pfx_expand_desc *desc;
    const finisher *finisher; /* NULL without WGSL. */
    uint32_t out_bytes, tile;
    uint32_t short_stop; /* With fewer owners and outputs, each tile finds its own cuts. */
    pfx_place ends, cuts;
} expansion;

static pfx_status read_finish(pfx_arena *arena, const pfx_code_request *request, void *value) {
    finisher *read = value;
    pfx_signature finish = {.name = "finish",
                            .usage = "fn finish(owner: u32, rank: u32, index: u32) -> Out",
                            .parameter_count = 3,
                            .may_write = true};
    PFX_TRY(pfx_read_user_code(arena, request->wgsl, PFX_USER_PREFIX, &read->code));
    read->code.id = request->id;
    read->code.is_callers = true;
    for (uint32_t i = 0; i < finish.parameter_count; i++)
        PFX_TRY(pfx_plain_shape(arena, "u32", &finish.parameters[i]));
    PFX_TRY(pfx_match_function(&read->code, &finish));
    read->gives_nothing = finish.gives_nothing;
    return pfx_add_element(&read->code, (pfx_code_element){&finish, .is_result = true}, &read->out);
}

static pfx_status plan_finish(expansion *e) {
    const void *read = NULL;
    pfx_code_request request = {read_finish, sizeof(finisher), .wgsl = e->desc->wgsl};
    PFX_TRY(pfx_remember_code(e->planner, request, &read));
    e->finisher = read;
    e->out_bytes = e->finisher->out.bytes;
    e->planner->idles_out = e->finisher->gives_nothing;
    pfx_add_user_ports(e->planner, &e->finisher->code);
    return PFX_SUCCESS;
}

static pfx_place scan_counts(pfx_planner *planner) {
    pfx_limit_by_scratch(planner, 4, 0);
    pfx_wiring scan = {.places = {[PFX_ROLE_IN] = PFX_AT(IN),
                                  [PFX_ROLE_OUT] = PFX_NEW_SCRATCH,
                                  [PFX_ROLE_TOTAL] = PFX_AT(TOTAL)}};
    pfx_add_part(planner, &pfx_scan_declaration, &(pfx_scan_desc){.wgsl = ends_monoid}, &scan);
    return scan.places[PFX_ROLE_OUT];
}

static void add_path(pfx_builder *kernel, const expansion *e, pfx_access to_cuts) {
    pfx_define(kernel, "TILE", e->tile);
    pfx_define_flag(kernel, "BY_OFFSETS", e->desc->from_offsets);
    pfx_add_view(kernel, "ends", PFX_VIEW_WORDS, PFX_READ, e->ends);
    pfx_add_view(kernel, "cuts", PFX_VIEW_WORDS, to_cuts, e->cuts);
}

static void add_cutting(pfx_builder *kernel, const expansion *e) {
    pfx_define(kernel, "WAYS", pfx_min(pfx_max(e->planner->tuning->expand_ways, 2), 64));
    pfx_define(kernel, "OUT_CLAMPED", PFX_STATUS_OUT_CLAMPED);
    pfx_add_view(kernel, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    pfx_add_view(kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    if (e->desc->from_offsets)
        pfx_add_view(kernel, "total", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(TOTAL));
}

static void add_cut_step(const expansion *e) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, e->planner, "expand::cut", "cut", CUT_THREADS);
    add_path(&kernel, e, PFX_WRITE);
    add_cutting(&kernel, e);
    pfx_step step = pfx_end_kernel(&kernel);
    /* There is one cut more than there are tiles. */
    uint32_t steps = (CUT_THREADS - 1) * e->tile;
    pfx_add_step(e->planner, &step,
                 (pfx_grid){.per_group = steps,
                            .second_per_group = steps,
                            .from_count = e->short_stop,
                            .from_second = e->short_stop});
}

static void add_expand_step(const expansion *e) {
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, e->planner, "expand::expand", "expand", e->tile / THREAD_STEPS);
    add_path(&kernel, e, PFX_READ);
    pfx_add_collectives(&kernel);
    pfx_define(&kernel, "BATCH",
               1U << pfx_log2(pfx_min(e->planner->tuning->expand_batch, THREAD_STEPS)));
    pfx_define(&kernel, "OUT_BITS", 8 * e->out_bytes);
    pfx_define_flag(&kernel, "FINISHES", e->finisher);
    pfx_define_flag(&kernel, "RANKS", e->desc->ranks);
    pfx_add_view(&kernel, "output", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(OUT));
    if (e->finisher)
        pfx_add_user_code(&kernel, &e->finisher->code);
    if (e->desc->ranks)
        pfx_add_view(&kernel, "ranks", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(RANKS_OUT));
    pfx_define(&kernel, "BAD_OFFSETS", PFX_STATUS_BAD_OFFSETS);
    pfx_define(&kernel, "SHORT", e->short_stop);
    if (e->short_stop)
        add_cutting(&kernel, e);
    else if (e->desc->from_offsets)
        pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_add_step(e->planner, &step, (pfx_grid){.per_group = e->tile, .second_per_group = e->tile});
}

static pfx_status plan_expand(pfx_planner *planner, const void *descriptor) {
    expansion e = {planner, descriptor, .out_bytes = 4};
    if (e.desc->wgsl)
        PFX_TRY(plan_finish(&e));
    pfx_size_port(planner, PFX_ROLE_OUT, e.out_bytes);
    pfx_heed_status(planner);
    /* That takes bindings, which `finish` may need. */
    e.short_stop = e.finisher ? 0 : planner->tuning->expand_short;
    uint32_t threads =
        pfx_min(planner->tuning->expand_threads, planner->target->granted.limits.workgroup_threads);
    e.tile = THREAD_STEPS * pfx_max(pfx_round_down(threads, 32), 32);
    /* The steps of the path are counted in 32 bits. */
    pfx_limit_extent(planner, OUTPUTS_EXTENT,
                     pfx_min(1U << 31, pfx_max_groups(planner) / 2 * e.tile));

    e.ends = e.desc->from_offsets ? PFX_AT(OFFSETS) : scan_counts(planner);
    uint64_t steps = pfx_capacity(planner) + pfx_extent_capacity(planner, OUTPUTS_EXTENT);
    e.cuts = pfx_reserve_scratch(planner, 4 * (steps / e.tile + 2));
    add_cut_step(&e);
    add_expand_step(&e);
    return PFX_SUCCESS;
}

static const pfx_extent extents[] = {PFX_COUNT_EXTENT, {"outputs", .option = "out_capacity"}, {0}};

#define PER_OUTPUT(name)                                                                           \
    PFX_ARRAY_ALONG(name, 1 << OUTPUTS_EXTENT), .written = true, .fill = PFX_FILL_COUNTED

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN), PFX_WHEN(from_offsets, false), .bytes = 4},
    {PFX_ARRAY_IN(OFFSETS), PFX_WHEN(from_offsets, true), .more = 1, .is_offsets = true,
     .bytes = 4},
    {PER_OUTPUT(OUT)},
    {PER_OUTPUT(RANKS_OUT), PFX_WHEN(ranks, true), .bytes = 4},
    {PFX_VALUE_OUT(COUNT_OUT), .bytes = 4},
    {PFX_VALUE_OUT(TOTAL), .optional = true, .bytes = 8},
    {0},
};

#define OPTIONS(X) X(out_capacity) X(from_offsets) X(ranks) X(wgsl) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(expand, pfx_expand_desc, OPTIONS, extents, ports, .plan = plan_expand);
