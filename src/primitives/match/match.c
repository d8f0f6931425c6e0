#include "blocks/tree/tree.h"

static pfx_status plan_match(pfx_planner *planner, const void *descriptor) {
    const pfx_match_desc *desc = descriptor;
    pfx_tree tree = {.planner = planner};
    pfx_monoid_source source = {desc->wgsl,
                                .root = "import match::parent::{T, identity, combine};"};
    PFX_TRY(pfx_read_tree_code(&tree, source, desc->byte_events));
    PFX_TRY(pfx_plan_tree(&tree));

    pfx_builder kernel;
    pfx_begin_summary(&kernel, &tree, "match::summarize");
    pfx_add_view(&kernel, "closes", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(CLOSES));
    pfx_end_summary(&kernel, &tree);

    pfx_begin_resolution(&kernel, &tree, "match::resolve");
    pfx_add_view(&kernel, "closes", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(CLOSES));
    pfx_add_view(&kernel, "depths", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(DEPTHS));
    pfx_end_resolution(&kernel, &tree);
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {PFX_TREE_PORTS,
                                 {PFX_ARRAY_OUT(DEPTHS), .optional = true, .bytes = 4},
                                 {PFX_ARRAY_OUT(CLOSES), .optional = true, .bytes = 4},
                                 {0}};

#define OPTIONS(X) X(wgsl) PFX_TREE_OPTIONS(X)
PFX_PRIMITIVE(match, pfx_match_desc, OPTIONS, pfx_only_count, ports, .plan = plan_match);
