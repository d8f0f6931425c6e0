#include "primitives/top_k/top_k.h"

#include "blocks/sortable/sortable.h"
#include "core/wgsl/types.h"

/* ---- Kernels ---- */

uint32_t pfx_top_k_threads(const pfx_top_k_plan *top, uint32_t wanted, uint32_t least) {
    uint32_t most = top->planner->target->granted.limits.workgroup_threads;
    return 1U << pfx_log2(pfx_min(pfx_max(wanted, least), most));
}

void pfx_add_lines(pfx_builder *kernel, const pfx_top_k_plan *top, pfx_view_kind input) {
    pfx_add_sortable(kernel, top->desc->key, !top->desc->smallest);
    pfx_define(kernel, "CELL", pfx_top_k_cell(top));
    pfx_define(kernel, "LEVEL_BITS", PFX_LEVEL_BITS);
    pfx_define(kernel, "FIRST_STORED", PFX_FIRST_STORED);
    pfx_add_view(kernel, "input", input, PFX_READ, PFX_AT(IN));
}

pfx_step pfx_end_with_lines(pfx_builder *kernel, const pfx_top_k_plan *top) {
    pfx_step step = pfx_end_kernel(kernel);
    pfx_set_arg(&step, "k", top->k);
    pfx_set_arg(&step, "length", top->length);
    pfx_set_arg(&step, "inner", top->inner);
    pfx_set_arg(&step, "skips_nans", top->desc->skip_nans);
    return step;
}

pfx_step pfx_end_with_results(pfx_builder *kernel, const pfx_top_k_plan *top) {
    pfx_add_view(kernel, "output", pfx_element_view(top->key_bytes), PFX_WRITE, PFX_AT(OUT));
    pfx_add_view(kernel, "indices", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(VALUES_OUT));
    pfx_add_view(kernel, "counts", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    pfx_step step = pfx_end_with_lines(kernel, top);
    pfx_set_arg(&step, "least_lines", top->axis.is_given ? top->axis.empty_lines : 1);
    return step;
}

static void build_summary(pfx_top_k_plan *top) {
    const pfx_tuning *tuning = top->planner->tuning;
    uint32_t threads = pfx_top_k_threads(top, tuning->top_k_tile_threads, 16);
    uint32_t most = top->planner->target->granted.limits.workgroup_bytes / 4 / threads;
    uint32_t loads = pfx_min(pfx_max(tuning->top_k_tile_loads, 2), most);
    uint32_t cells = 1U << pfx_log2(loads / top->key_words);
    top->least_chunk_bits = pfx_log2(pfx_max(cells, 4) * pfx_top_k_cell(top));
    top->tile_bits = pfx_log2((uint64_t)threads * cells * pfx_top_k_cell(top));

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, top->planner, "top_k::summarize", "top-k levels", threads);
    pfx_add_lines(&kernel, top, PFX_VIEW_ARRAY);
    pfx_add_view(&kernel, "bests", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(SCRATCH));
    pfx_define(&kernel, "CELLS", cells);
    top->summary = pfx_end_with_lines(&kernel, top);
}

void pfx_add_summary(const pfx_top_k_plan *top, uint32_t chunk_bits, uint32_t line_bests,
                     pfx_place bests, uint32_t from_count) {
    uint64_t skew = top->lines > 1 ? pfx_top_k_cell(top) - 1 : 0;
    uint32_t tiles = pfx_divide_up(top->length + skew, UINT64_C(1) << top->tile_bits);
    pfx_step step = top->summary;
    pfx_set_arg(&step, "line_tiles", tiles);
    pfx_set_arg(&step, "chunk_bits", chunk_bits);
    pfx_set_arg(&step, "line_bests", line_bests);
    pfx_attach(&step, "bests", bests);
    pfx_add_step(top->planner, &step,
                 (pfx_grid){top->length / tiles, .from_count = from_count,
                            .extra_groups = top->inner > 1 ? top->inner * tiles : 1});
}

/* ---- The plan ---- */

static void size_results(const pfx_top_k_plan *top, pfx_role role, uint32_t bytes) {
    const pfx_axis flat = {.length = PFX_MAX_COUNT, .inner = 1};
    uint32_t k = pfx_min(top->desc->k, PFX_MAX_COUNT);
    if (k == 0)
        pfx_size_port(top->planner, role, bytes)->extents = 0;
    else
        pfx_size_lines(top->planner, role, bytes, top->axis.is_given ? &top->axis : &flat, k);
}

static pfx_status plan_top_k(pfx_planner *planner, const void *descriptor) {
    const pfx_top_k_desc *desc = descriptor;
    pfx_top_k_plan top = {.planner = planner, .desc = desc};
    PFX_TRY(pfx_plan_axis(planner, &top.axis));
    PFX_TRY(pfx_check_type(desc->key));
    bool has_axis = top.axis.is_given;
    if (has_axis && desc->k > top.axis.length)
        return pfx_fail(PFX_ERROR_ARGUMENT, "k is %u, but the axis has a length of only %u",
                        desc->k, top.axis.length);

    top.key_bytes = pfx_type_bytes(desc->key);
    top.key_words = pfx_divide_up(top.key_bytes, 4);
    pfx_size_port(planner, PFX_ROLE_IN, top.key_bytes);
    size_results(&top, PFX_ROLE_OUT, top.key_bytes);
    size_results(&top, PFX_ROLE_VALUES_OUT, 4);
    if (has_axis)
        pfx_size_lines(planner, PFX_ROLE_COUNT_OUT, 4, &top.axis, 1);
    else
        pfx_size_port(planner, PFX_ROLE_COUNT_OUT, 4);

    top.length = pfx_max(has_axis ? top.axis.length : pfx_capacity(planner), 1);
    top.inner = pfx_max(top.axis.inner, 1);
    top.k = pfx_min(desc->k, top.length);
    top.lines = has_axis ? pfx_count_lines(&top.axis, pfx_capacity(planner)) : 1;
    build_summary(&top);
    /* A capacity below a large k needs no sort, but the next capacity must compile nothing. */
    uint32_t most_picked = pfx_top_k_by_picking(&top);
    if (desc->k > most_picked)
        pfx_top_k_by_sorting(&top, top.k > most_picked);
    return PFX_SUCCESS;
}

/* The last two are for the parts in sorting.c. */
static const pfx_extent extents[] = {
    PFX_COUNT_EXTENT, {.name = "chunks"}, {.name = "kept keys"}, {0}};

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)},
                                 {PFX_ARRAY_OUT(OUT), .optional = true},
                                 {PFX_ARRAY_OUT(VALUES_OUT), .optional = true},
                                 {PFX_VALUE_OUT(COUNT_OUT), .optional = true},
                                 {0}};

#define OPTIONS(X)                                                                                 \
    X(key, .names = pfx_name_type)                                                                 \
    X(k) X(smallest) X(skip_nans) PFX_AXIS_OPTIONS(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(top_k, pfx_top_k_desc, OPTIONS, extents, ports, .plan = plan_top_k);
