/* Finds a tree primitive's monoid and classifier. */
#include "blocks/tree/tree.h"
#include "core/plan/sources.h"

/* For events that are already PFX_LEAF, PFX_OPEN or PFX_CLOSE. */
static const char as_they_are[] = "fn classify(event: u32, index: u32) -> u32 { return event; }";

/* It has no padding. */
typedef struct options {
    pfx_monoid_source source;
    uint64_t byte_events;
} options;

static pfx_status match_classify(pfx_arena *arena, pfx_user_code *code, bool byte_events,
                                 pfx_tree_code *read) {
    const pfx_shape *word = NULL;
    PFX_TRY(pfx_plain_shape(arena, "u32", &word));
    pfx_signature classify = {.name = "classify",
                              .usage = byte_events ? "fn classify(byte: u32, index: u32) -> u32"
                                                   : "fn classify(event: E, index: u32) -> u32",
                              .parameter_count = 2,
                              .parameters = {byte_events ? word : NULL, word},
                              .result = word,
                              .may_write = true};
    PFX_TRY(pfx_match_function(code, &classify));
    read->uses_index = read->monoid.uses_index || classify.uses_parameter[1];

    pfx_text packing = {.arena = arena};
    pfx_layout layout;
    pfx_text_printf(&packing, "alias Event = %s;\n", classify.parameter_types[0]);
    PFX_TRY(pfx_print_packing(&packing, "Event", classify.parameters[0], classify.found, &layout));
    code->companion = pfx_text_string(&packing);
    read->event_bytes = byte_events ? 1 : layout.bytes;
    return PFX_SUCCESS;
}

static pfx_status make_code(pfx_arena *arena, const pfx_code_request *request, void *value) {
    const options *asked = request->options.data;
    pfx_tree_code *read = value;
    pfx_monoid_source source = asked->source;
    const char *apart =
        source.root || pfx_only_classifies(arena, request->wgsl) ? request->wgsl : NULL;
    source.wgsl = apart ? NULL : request->wgsl;
    PFX_TRY(pfx_read_monoid(arena, source, pfx_arithmetic_of(request->target), &read->monoid));
    pfx_user_code *code = &read->monoid.code;
    code->id = request->id;
    if (apart || !pfx_find_item(&code->outline, "classify", strlen("classify"))) {
        code = &read->classifier;
        PFX_TRY(
            pfx_read_user_code(arena, apart ? apart : as_they_are, PFX_CLASSIFIER_PREFIX, code));
        code->id = request->id;
        code->is_callers = apart != NULL;
    }
    return match_classify(arena, code, asked->byte_events, read);
}

pfx_status pfx_read_tree_code(pfx_tree *tree, pfx_monoid_source source, bool byte_events) {
    pfx_planner *planner = tree->planner;
    options asked = {source, byte_events};
    asked.source.wgsl = NULL;
    const void *read = NULL;
    pfx_code_request request = {make_code, sizeof *tree->code, source.wgsl,
                                .options = {&asked, sizeof asked}};
    PFX_TRY(pfx_remember_code(planner, request, &read));
    tree->code = read;
    tree->monoid = &tree->code->monoid;
    if (tree->code->uses_index)
        pfx_use_index(planner);
    pfx_add_monoid_ports(planner, tree->monoid);
    pfx_add_user_ports(planner, &tree->code->classifier);
    pfx_size_port(planner, PFX_ROLE_EVENTS, tree->code->event_bytes);
    return PFX_SUCCESS;
}
