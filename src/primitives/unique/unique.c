#include "blocks/marks/marks.h"
#include "core/wgsl/types.h"

static pfx_status plan_unique(pfx_planner *planner, const void *descriptor) {
    const pfx_unique_desc *desc = descriptor;
    PFX_TRY(pfx_check_type(desc->type));
    uint32_t bytes = pfx_type_bytes(desc->type);
    pfx_size_port(planner, PFX_ROLE_IN, bytes);
    pfx_size_port(planner, PFX_ROLE_OUT, bytes);

    pfx_tile_needs needs = {.widest_bytes = pfx_max(bytes, 4),
                            .narrowest_bytes = bytes,
                            .value_bytes = 8,
                            .max_items = PFX_MAX_MARKED_ITEMS};
    pfx_tile tile;
    PFX_TRY(pfx_choose_tile(planner, needs, &tile));
    pfx_look_back look_back = pfx_plan_look_back(planner, &tile, needs.value_bytes);

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "unique::unique", "unique", tile.threads);
    pfx_add_tile(&kernel, &tile, PFX_STAGE_HOLDS_WORDS);
    pfx_add_look_back(&kernel, &look_back);
    pfx_add_key_marks(&kernel, PFX_AT(IN), desc->type);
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
                                 {PFX_COUNT_OUT},
                                 {0}};

#define OPTIONS(X) X(type, .names = pfx_name_type) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(unique, pfx_unique_desc, OPTIONS, pfx_only_count, ports, .plan = plan_unique);
