/* Finds how a tree primitive tells opens, closes and leaves apart. */
#include "primitives/tree.h"
#include "shader/parts.h"

#include <string.h>

static pfx_status match_classify(pfx_planner *planner, pfx_user_code *code, bool byte_events,
                                 pfx_classifier *classifier) {
    const pfx_shape *word = NULL;
    PFX_TRY(pfx_plain_shape(planner->arena, "u32", &word));
    pfx_signature classify = {.name = "classify",
                              .usage = byte_events ? "fn classify(byte: u32, index: u32) -> u32"
                                                   : "fn classify(event: E, index: u32) -> u32",
                              .parameter_count = 2,
                              .parameters = {byte_events ? word : NULL, word},
                              .result = word};
    PFX_TRY(pfx_match_function(code, &classify));
    planner->recipe->uses_index |= classify.uses_parameter[1];

    pfx_text packing = {.arena = planner->arena};
    pfx_layout layout;
    pfx_text_printf(&packing, "alias Event = %s;\n", classify.parameter_types[0]);
    PFX_TRY(pfx_print_packing(&packing, "Event", classify.parameters[0], classify.found, &layout));
    classifier->packing = pfx_text_string(&packing);
    classifier->event_bytes = byte_events ? 1 : layout.bytes;
    pfx_add_port(planner, PFX_ROLE_EVENTS,
                 (pfx_port){.kind = PFX_PORT_ARRAY,
                            .bytes = classifier->event_bytes,
                            .scalar = pfx_only_scalar(&layout)});
    return PFX_SUCCESS;
}

pfx_status pfx_plan_classifier(pfx_planner *planner, pfx_tree *tree, const char *apart,
                               bool byte_events) {
    pfx_classifier *classifier = &tree->classifier;
    pfx_user_code *code = &tree->monoid.code;
    classifier->name = "user";
    if (apart || !pfx_find_item(&code->outline, "classify", strlen("classify"))) {
        code = &classifier->own_code;
        classifier->name = "classifier";
        PFX_TRY(pfx_read_user_code(planner->arena, apart ? apart : pfx_part_wgsl("tree/kinds"),
                                   PFX_CLASSIFIER_PREFIX, code));
        pfx_add_user_ports(planner, code);
    }
    return match_classify(planner, code, byte_events, classifier);
}
