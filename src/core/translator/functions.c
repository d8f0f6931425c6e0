/* Function signatures, entry points, and the GLSL around a body. */
#include "core/translator/translator.h"

static const char *builtin_variable(translator *t, const pfx_token *name, const gl_type *type) {
    static const struct {
        const char *name, *glsl;
        uint32_t count;
        bool of_subgroups;
    } variables[] = {
        {"local_invocation_index", "gl_LocalInvocationIndex", 1, false},
        {"local_invocation_id", "gl_LocalInvocationID", 3, false},
        {"global_invocation_id", "gl_GlobalInvocationID", 3, false},
        {"workgroup_id", "gl_WorkGroupID", 3, false},
        {"num_workgroups", "gl_NumWorkGroups", 3, false},
        {"subgroup_invocation_id", "gl_SubgroupInvocationID", 1, true},
        {"subgroup_size", "gl_SubgroupSize", 1, true},
        {"subgroup_id", "gl_SubgroupID", 1, true},
        {"num_subgroups", "gl_NumSubgroups", 1, true},
    };
    for (size_t i = 0; i < PFX_COUNT(variables); i++) {
        if (!pfx_token_is(name, variables[i].name))
            continue;
        const gl_type *wanted = pfx_gl_vector(t, U32, variables[i].count);
        if (type != wanted)
            pfx_gl_fail(t, name, "%s is %s, not %s", variables[i].name, wanted->name, type->name);
        if (variables[i].of_subgroups) {
            pfx_gl_require(t, name, PFX_FEATURE_SUBGROUPS);
            t->current->needs |= NEEDS_SUBGROUPS;
        }
        return variables[i].glsl;
    }
    pfx_gl_fail(t, name, "'%.*s' is not a built-in value of compute shaders", SPELLING(name));
}

static gl_parameter parameter(translator *t, bool of_entry) {
    gl_attributes attributes = pfx_gl_attributes(t, of_entry ? "builtin" : "");
    gl_parameter read = {.name = pfx_gl_new_name(t)};
    pfx_gl_expect(t, ":");
    const pfx_token *at = t->token;
    read.type = pfx_gl_type(t);
    bool pointer = read.type->kind == POINTER;
    if (pointer && read.type->count > PRIVATE)
        pfx_gl_fail(t, at,
                    "only ptr<function> and ptr<private> can be parameters; name the variable "
                    "directly, and pass an index");
    pfx_gl_check_plain(t, at, pointer ? read.type->element : read.type);
    if (of_entry && !attributes.builtin)
        pfx_gl_fail(t, read.name, "each parameter of an entry point needs its own @builtin");
    if (of_entry)
        read.builtin = builtin_variable(t, attributes.builtin, read.type);
    return read;
}

void pfx_gl_signature(translator *t, gl_symbol *function, const gl_attributes *attributes) {
    if (attributes->compute != (attributes->workgroup_size[0] != 0))
        pfx_gl_fail(t, function->name, "an entry point needs both @compute and @workgroup_size");
    for (size_t i = 0; i < 3; i++)
        function->workgroup_size[i] = attributes->workgroup_size[i];
    function->parameters = pfx_gl_alloc(t, (t->token->span / 4 + 1) * sizeof(gl_parameter));
    pfx_gl_expect(t, "(");
    for (bool more = !pfx_gl_at(t, ")"); more; more = pfx_gl_more(t, ")")) {
        if (function->parameter_count == MAX_PARAMETERS)
            pfx_gl_fail(t, t->token, "a function has at most %d parameters; use a struct",
                        MAX_PARAMETERS);
        function->parameters[function->parameter_count++] = parameter(t, attributes->compute);
    }
    t->token++;
    if (pfx_gl_accept(t, "->")) {
        const pfx_token *at = t->token;
        if (attributes->compute)
            pfx_gl_fail(t, at, "an entry point returns nothing; write to a buffer");
        function->value.type = pfx_gl_type(t);
        pfx_gl_check_plain(t, at, function->value.type);
    }
    function->body = t->token;
}

/* Declares the parameters. They are `const` because glslang reads such arguments in order. */
static const char *heading(translator *t, const gl_symbol *function) {
    pfx_text list = {.arena = &t->arena};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const gl_parameter *given = &function->parameters[i];
        bool pointer = given->type->kind == POINTER;
        t->current->has_effect |= pointer;
        gl_symbol *symbol = pfx_gl_declare(t, given->name, IS_VARIABLE);
        symbol->value = (gl_value){.type = given->type,
                                   .code = given->builtin ? given->builtin : symbol->glsl,
                                   .space = pointer ? (gl_space)given->type->count : NO_SPACE,
                                   .writable = pointer};
        pfx_text_printf(&list, "%s%s %s %s", i ? ", " : "", pointer ? "inout" : "const",
                        pfx_gl_spell(t, pointer ? given->type->element : given->type),
                        symbol->glsl);
    }
    const uint32_t *size = function->workgroup_size;
    if (size[0])
        return FORMAT(
            t, "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;\nvoid main()",
            size[0], size[1], size[2]);
    const gl_type *result = function->value.type;
    return FORMAT(t, "%s %s(%s)", result ? pfx_gl_spell(t, result) : "void", function->glsl,
                  pfx_text_string(&list));
}

void pfx_gl_function(translator *t, gl_symbol *function) {
    t->current = function;
    t->token = function->body;
    t->code = t->temporaries = (pfx_text){.arena = &t->arena};
    t->scope++;
    const char *head = heading(t, function);
    if (pfx_gl_body(t) && function->value.type)
        pfx_gl_fail(t, t->token - 1, "'%.*s' can end without returning %s; add a 'return'",
                    SPELLING(function->name), function->value.type->name);
    pfx_gl_close_scope(t);
    function->code = FORMAT(t, "%s {\n%s%s}\n", head, pfx_text_string(&t->temporaries),
                            pfx_text_string(&t->code));
}
