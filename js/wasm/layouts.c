/* What a monoid or the caller's WGSL takes, so that JavaScript can check and decode typed arrays.
 */
#include "answer.h"
#include "blocks/monoid/monoid.h"
#include "core/base/arena.h"

static void add_layout(pfx_text *json, const char *before, const pfx_layout *layout) {
    pfx_text_printf(json, "%s{\"bytes\":%u,\"scalars\":[", before, layout->bytes);
    for (uint32_t i = 0; i < layout->scalar_count; i++)
        pfx_text_printf(json, "%s{\"type\":\"%s\",\"offset\":%u}", comma(json),
                        pfx_type_name(layout->scalars[i].type), layout->scalars[i].offset);
    pfx_text_add(json, "]}");
}

/* Only the monoid of `desc` matters. */
EXPORT(layout) const char *pfx_js_layout(const pfx_collectives_desc *desc) {
    pfx_monoid_layout layout;
    TRY(pfx_layout_monoid(desc->type, desc->op, desc->wgsl, &layout));
    pfx_text *json = begin_answer();
    add_layout(json, "{\"in\":", &layout.in);
    add_layout(json, ",\"value\":", &layout.value);
    add_layout(json, ",\"out\":", &layout.out);
    return end_answer(json, "}");
}

EXPORT(onlyClassifies) const char *pfx_js_only_classifies(const char *wgsl) {
    pfx_text *json = begin_answer();
    pfx_text_printf(json, "{\"verdict\":%d", pfx_only_classifies(json->arena, wgsl));
    return end_answer(json, "}");
}

typedef struct visit {
    const pfx_shape *shape;
    const struct visit *earlier;
} visit;

typedef struct survey {
    pfx_arena *arena;
    uint32_t types;       /* One bit for each pfx_type. */
    const visit *structs; /* Each is entered once, since they may nest to any size. */
} survey;

static void find_types(survey *found, const pfx_shape *shape, uint32_t depth) {
    while (shape->element)
        shape = shape->element;
    if (shape->scalar)
        found->types |= 1U << shape->scalar->type;
    for (const visit *seen = found->structs; shape->members && seen; seen = seen->earlier)
        if (seen->shape == shape)
            return;
    visit *now = shape->members ? pfx_arena_alloc(found->arena, sizeof *now) : NULL;
    if (!now || depth == PFX_MAX_NESTING)
        return;
    *now = (visit){shape, found->structs};
    found->structs = now;
    for (const pfx_member *member = shape->members; member; member = member->next)
        find_types(found, member->shape, depth + 1);
}

static void add_contents(pfx_text *json, pfx_role role, const pfx_shape *shape) {
    const pfx_shape *element = shape->element && !shape->length ? shape->element : shape;
    pfx_text_printf(json, "%s\"%s\":{\"bytes\":%llu,\"scalars\":[", comma(json),
                    pfx_role_name(role), pfx_shape_stride(element));
    survey found = {.arena = json->arena};
    find_types(&found, shape, 0);
    for (pfx_type type = 0; pfx_type_name(type); type++)
        if (found.types >> type & 1)
            pfx_text_printf(json, "%s{\"type\":\"%s\"}", comma(json), pfx_type_name(type));
    pfx_text_add(json, "]}");
}

/* If there is such a function, its first parameter is an element of that role. */
static void add_parameter(pfx_text *json, pfx_user_code *code, const char *name, pfx_role role) {
    pfx_signature signature = {.name = name, .usage = "", .parameter_count = 2, .optional = true};
    if (pfx_match_function(code, &signature).code == PFX_OK && signature.found)
        add_contents(json, role, signature.parameters[0]);
}

EXPORT(declared) const char *pfx_js_declared(const char *wgsl) {
    pfx_text *json = begin_answer();
    pfx_user_code code;
    TRY(pfx_read_user_code(json->arena, wgsl, PFX_USER_PREFIX, &code));
    pfx_text_add(json, "{");
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++) {
        if (!code.resources[i].declaration)
            continue;
        const pfx_token *type = code.resources[i].name + 2; /* Past the colon. */
        const pfx_shape *shape = NULL;
        TRY(pfx_read_shape(&code.outline, &type, &shape));
        add_contents(json, PFX_ROLE_PARAMS + i, shape);
    }
    add_parameter(json, &code, "keep", PFX_ROLE_IN);
    add_parameter(json, &code, "classify", PFX_ROLE_EVENTS);
    return end_answer(json, "}");
}
