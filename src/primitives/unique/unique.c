#include "blocks/marks/marks.h"
#include "core/plan/parts.h"
#include "core/wgsl/types.h"
#include "primitives/primitives.h"

/* Where the runs lie and, if they were sorted and it matters, where each element came from. */
typedef struct runs {
    pfx_place keys, origins;
} runs;

static runs add_sort(pfx_planner *planner, const pfx_unique_desc *desc) {
    bool needs_origins = desc->firsts || desc->inverse;
    uint32_t bytes = pfx_type_bytes(desc->type);
    planner->ports[PFX_ROLE_IN].in_pairs = bytes == 8;
    pfx_limit_by_scratch(planner, 2 * (bytes + 4 * needs_origins), 0);
    pfx_wiring sort = {
        .places = {[PFX_ROLE_IN] = PFX_AT(IN),
                   [PFX_ROLE_OUT] = PFX_NEW_SCRATCH,
                   [PFX_ROLE_VALUES_OUT] = needs_origins ? PFX_NEW_SCRATCH : PFX_AT(NONE)}};
    pfx_add_part(
        planner, &pfx_sort_declaration,
        &(pfx_sort_desc){desc->type, .values = needs_origins ? PFX_INDICES : PFX_NO_VALUES}, &sort);
    return (runs){sort.places[PFX_ROLE_OUT], sort.places[PFX_ROLE_VALUES_OUT]};
}

static void add_indices(pfx_builder *kernel, const pfx_unique_desc *desc, pfx_place origins) {
    pfx_define_flag(kernel, "WAS_SORTED", origins.home);
    pfx_define_flag(kernel, "GIVES_FIRSTS", desc->firsts);
    pfx_define_flag(kernel, "GIVES_INVERSE", desc->inverse);
    if (origins.home)
        pfx_add_view(kernel, "origins", PFX_VIEW_WORDS, PFX_READ, origins);
    if (desc->firsts)
        pfx_add_view(kernel, "firsts", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(FIRSTS_OUT));
    if (desc->inverse)
        pfx_add_view(kernel, "inverse", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(INVERSE_OUT));
}

static pfx_status plan_unique(pfx_planner *planner, const void *descriptor) {
    const pfx_unique_desc *desc = descriptor;
    PFX_TRY(pfx_check_type(desc->type));
    uint32_t bytes = pfx_type_bytes(desc->type);
    pfx_size_port(planner, PFX_ROLE_IN, bytes);
    pfx_size_port(planner, PFX_ROLE_OUT, bytes);
    runs source = desc->unsorted ? add_sort(planner, desc) : (runs){.keys = PFX_AT(IN)};

    pfx_tile_needs needs = {.widest_bytes = pfx_max(bytes, 4),
                            .narrowest_bytes = bytes,
                            .value_bytes = 8,
                            .max_items = PFX_MAX_MARKED_ITEMS,
                            .other_bytes = desc->inverse ? 8 : 0};
    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    pfx_look_back look_back = pfx_plan_look_back(planner, &tile, needs.value_bytes);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "unique::unique", "unique", tile.threads);
    pfx_add_tile(&kernel, &tile, PFX_STAGE_PACKS);
    pfx_add_look_back(&kernel, &look_back, false);
    pfx_add_key_marks(&kernel, source.keys, desc->type);
    add_indices(&kernel, desc, source.origins);
    pfx_add_view(&kernel, "count_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(COUNT_OUT));
    pfx_add_view(&kernel, "keys_out", pfx_element_view(bytes), PFX_WRITE, PFX_AT(OUT));
    pfx_add_view(&kernel, "lengths", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(LENGTHS));
    pfx_add_look_back_steps(planner, &look_back, pfx_end_kernel(&kernel),
                            (pfx_grid){.per_group = tile.elements});
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)},
                                 {PFX_COUNTED_OUT(OUT)},
                                 {PFX_COUNTED_OUT(LENGTHS), .optional = true, .bytes = 4},
                                 {PFX_COUNTED_OUT(FIRSTS_OUT), PFX_WHEN(firsts, true), .bytes = 4},
                                 {PFX_ARRAY_OUT(INVERSE_OUT), PFX_WHEN(inverse, true), .bytes = 4},
                                 {PFX_COUNT_OUT},
                                 {0}};

#define OPTIONS(X)                                                                                 \
    X(type, .names = pfx_name_type) X(unsorted) X(firsts) X(inverse) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(unique, pfx_unique_desc, OPTIONS, pfx_only_count, ports, .plan = plan_unique);
