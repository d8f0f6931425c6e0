/* What the caller's WGSL says that each role holds. */
#include "blocks/monoid/monoid.h"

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

static void describe(pfx_arena *arena, const pfx_shape *shape, pfx_role role,
                     pfx_wgsl_contents *contents) {
    survey found = {.arena = arena};
    find_types(&found, shape, 0);
    contents->roles[role].types = found.types;
    contents->roles[role].bytes =
        pfx_shape_stride(shape->element && !shape->length ? shape->element : shape);
}

static pfx_status inspect(pfx_arena *arena, const char *wgsl, pfx_wgsl_contents *contents) {
    /* The first parameter of each is an element of that role. */
    static const struct {
        const char *name;
        pfx_role role;
    } functions[] = {{"key", PFX_ROLE_IN},
                     {"keep", PFX_ROLE_IN},
                     {"less", PFX_ROLE_IN},
                     {"bin", PFX_ROLE_IN},
                     {"classify", PFX_ROLE_EVENTS}};

    pfx_user_code code;
    PFX_TRY(pfx_read_user_code(arena, wgsl, PFX_USER_PREFIX, &code));
    contents->only_classifies = pfx_only_classifies(arena, wgsl);
    for (uint32_t i = 0; i < PFX_USER_RESOURCES; i++) {
        if (!code.resources[i].declaration)
            continue;
        const pfx_token *type = code.resources[i].name + 2; /* Past the colon. */
        const pfx_shape *shape = NULL;
        PFX_TRY(pfx_read_shape(&code.outline, &type, &shape));
        describe(arena, shape, PFX_ROLE_PARAMS + i, contents);
    }
    for (size_t i = 0; i < PFX_COUNT(functions); i++) {
        pfx_signature signature = {
            .name = functions[i].name, .usage = "", .parameter_count = 2, .optional = true};
        if (pfx_match_function(&code, &signature).code == PFX_OK && signature.found)
            describe(arena, signature.parameters[0], functions[i].role, contents);
    }
    return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

pfx_status pfx_inspect_wgsl(const char *wgsl, pfx_wgsl_contents *contents) {
    PFX_NEED(contents);
    *contents = (pfx_wgsl_contents){.only_classifies = false};
    PFX_NEED(wgsl);
    pfx_arena arena = {0};
    pfx_status status = inspect(&arena, wgsl, contents);
    pfx_arena_release(&arena);
    return status;
}
