/* Converts values, and builds the GLSL for new ones. */
#include "core/translator/translator.h"

#include "core/base/numbers.h"

#include <string.h>

/* A larger zero value comes from a helper function instead of being written out. */
enum { MAX_WRITTEN_ZEROS = 32 };

const char *pfx_gl_code(translator *t, gl_value value) {
    return value.code ? value.code : pfx_gl_print_numbers(t, value.type, value.numbers);
}

const char *pfx_gl_bare(translator *t, gl_value value) {
    const char *code = pfx_gl_code(t, value);
    return value.parenthesised ? FORMAT(t, "%.*s", (int)strlen(code) - 2, code + 1) : code;
}

/* glslang copies to and from a buffer one level at a time. */
void pfx_gl_count_access(translator *t, gl_value place) {
    if (place.space)
        t->current->bulk += place.type->scalars * (place.space >= STORAGE ? place.type->depth : 1);
}

gl_value pfx_gl_load(translator *t, gl_value value) {
    if (!value.type)
        pfx_gl_fail(t, value.at, "'%.*s' returns nothing, so it cannot be used as a value",
                    SPELLING(value.at));
    if (value.type->kind != POINTER) {
        pfx_gl_check_plain(t, value.at, value.type);
        pfx_gl_count_access(t, value);
        value.space = NO_SPACE;
        value.writable = false;
    }
    return value;
}

gl_value pfx_gl_convert(translator *t, gl_value value, const gl_type *type) {
    const gl_type *from = value.type;
    if (from == type)
        return value;
    if (pfx_gl_common(from->scalar, type->scalar) != type->scalar ||
        pfx_gl_with_scalar(t, from, type->scalar) != type) {
        bool castable =
            from->kind <= VECTOR && from->kind == type->kind && from->count == type->count;
        pfx_gl_fail(t, value.at, "expected %s, found %s%s", type->name, from->name,
                    castable ? FORMAT(t, "; convert it with %s(...)", type->name) : "");
    }
    gl_value converted = pfx_gl_cast_numbers(t, value, type->scalar);
    /* A named table is declared with its default type. */
    if (type->scalar == pfx_gl_concrete(from->scalar))
        converted.code = value.code;
    return converted;
}

gl_value pfx_gl_convert_scalar(translator *t, gl_value value, gl_scalar scalar) {
    return pfx_gl_convert(t, value, pfx_gl_with_scalar(t, value.type, scalar));
}

gl_value pfx_gl_make_concrete(translator *t, gl_value value) {
    return pfx_gl_convert_scalar(t, value, pfx_gl_concrete(value.type->scalar));
}

gl_value pfx_gl_splat(translator *t, gl_value value, uint32_t count) {
    if (value.type->count == count)
        return value;
    const gl_type *type = pfx_gl_vector(t, value.type->scalar, count);
    if (!value.numbers)
        return pfx_gl_apply(t, &(gl_call){value.at, &value, 1}, type, "$R($0)");
    gl_number *numbers = pfx_gl_alloc(t, count * sizeof *numbers);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = value.numbers[0];
    return (gl_value){.type = type, .at = value.at, .numbers = numbers};
}

gl_value pfx_gl_derive(translator *t, const gl_call *call, const gl_type *type, const char *code) {
    gl_value value = {.type = type, .at = call->at, .code = code};
    for (uint32_t i = 0; i < call->count; i++)
        value.depth = (uint32_t)pfx_max(value.depth, call->arguments[i].depth + 1);
    if (value.depth > MAX_DEPTH)
        pfx_gl_fail(t, call->at,
                    "this expression chains more than %d operations; split it up with 'let'",
                    MAX_DEPTH);
    return value;
}

gl_value pfx_gl_invoke(translator *t, const gl_call *call, const gl_type *type,
                       const char *function) {
    pfx_text text = {.arena = &t->arena};
    pfx_text_printf(&text, "%s(", function);
    for (uint32_t i = 0; i < call->count; i++)
        pfx_text_printf(&text, "%s%s", i ? ", " : "",
                        pfx_gl_keep(t, pfx_gl_bare(t, call->arguments[i])));
    pfx_text_add(&text, ")");
    return pfx_gl_derive(t, call, type, pfx_gl_keep(t, pfx_text_string(&text)));
}

const char *pfx_gl_temporary(translator *t, const gl_type *type) {
    const char *name = FORMAT(t, OWN "%u", ++t->serial);
    pfx_text_printf(&t->temporaries, "%s %s;\n", pfx_gl_spell(t, type), name);
    return name;
}

/* ---- Helpers ---- */

gl_symbol *pfx_gl_begin_helper(translator *t, const char *key) {
    void **slot = pfx_gl_slot(t, t, key, strlen(key));
    gl_symbol *helper = *slot, *user = t->current;
    if (helper) {
        pfx_gl_use(t, helper, t->token);
        return NULL;
    }
    helper = pfx_gl_alloc(t, sizeof *helper);
    *helper = (gl_symbol){.role = IS_OTHER, .glsl = key};
    *slot = helper;
    pfx_gl_use(t, helper, t->token);
    t->current = helper;
    return user;
}

/* The guard lets two libraries share a shader. */
void pfx_gl_end_helper(translator *t, gl_symbol *user, const char *code) {
    const char *key = t->current->glsl;
    t->current->code =
        FORMAT(t, "#ifndef " OWN "has_%s\n#define " OWN "has_%s\n%s#endif\n", key, key, code);
    t->current = user;
}

/* A part of a name that no other type gives. */
static const char *type_key(translator *t, const gl_type *type) {
    if (type->kind == ARRAY)
        return FORMAT(t, "%ux%s", type->count, type_key(t, type->element));
    return type->glsl;
}

static const char *placeholder(translator *t, const gl_call *call, const gl_type *type, char c) {
    static const char letters[] = "BIU";
    static const gl_scalar scalars[] = {BOOL, I32, U32};
    if (c >= '0' && c <= '3')
        return pfx_gl_code(t, call->arguments[c - '0']);
    if (c == 'R')
        return pfx_gl_spell(t, type);
    const gl_type *first = call->arguments[0].type;
    if (c != 'T')
        first = pfx_gl_with_scalar(t, first, scalars[strchr(letters, c) - letters]);
    return pfx_gl_spell(t, first);
}

static const char *fill(translator *t, const gl_call *call, const gl_type *type,
                        const char *pattern) {
    pfx_text text = {.arena = &t->arena};
    for (const char *mark = strchr(pattern, '$'); mark; mark = strchr(pattern, '$')) {
        pfx_text_append(&text, pattern, (size_t)(mark - pattern));
        pfx_text_add(&text, placeholder(t, call, type, mark[1]));
        pattern = mark + 2;
    }
    pfx_text_add(&text, pattern);
    return pfx_gl_keep(t, pfx_text_string(&text));
}

gl_value pfx_gl_apply(translator *t, const gl_call *call, const gl_type *type,
                      const char *pattern) {
    const char *colon = strchr(pattern, ':');
    if (!colon)
        return pfx_gl_derive(t, call, type, fill(t, call, type, pattern));
    const char *name = FORMAT(t, "%.*s", (int)(colon - pattern), pattern), *key = name;
    for (uint32_t i = 0; i < call->count; i++)
        key = FORMAT(t, "%s_x%s", key, type_key(t, call->arguments[i].type));
    gl_symbol *user = pfx_gl_begin_helper(t, key);
    if (user) {
        const char *parameters = "";
        for (uint32_t i = 0; i < call->count; i++)
            parameters = FORMAT(t, "%s%sconst %s %c", parameters, i ? ", " : "",
                                pfx_gl_spell(t, call->arguments[i].type), (int)('a' + i));
        pfx_gl_end_helper(t, user,
                          FORMAT(t, "%s " OWN "%s(%s) {\n%s\n}\n", pfx_gl_spell(t, type), name,
                                 parameters, fill(t, call, type, colon + 2)));
    }
    return pfx_gl_invoke(t, call, type, FORMAT(t, OWN "%s", name));
}

/* ---- Zero values ---- */

static const char *zeroing(translator *t, const pfx_token *at, const gl_type *type) {
    if (type->kind == ARRAY)
        return FORMAT(t,
                      "for (uint " OWN "i = 0u; " OWN "i < %uu; " OWN "i++) {\n" OWN "value[" OWN
                      "i] = %s;\n}\n",
                      type->count, pfx_gl_code(t, pfx_gl_zero(t, at, type->element)));
    pfx_text text = {.arena = &t->arena};
    for (const gl_member *member = type->members; member; member = member->next)
        pfx_text_printf(&text, OWN "value.%s = %s;\n", member->glsl,
                        pfx_gl_code(t, pfx_gl_zero(t, at, member->type)));
    return pfx_text_string(&text);
}

gl_value pfx_gl_zero(translator *t, const pfx_token *at, const gl_type *type) {
    pfx_gl_check_plain(t, at, type);
    t->current->bulk += type->scalars;
    gl_value zero = {.type = type, .at = at, .numbers = t->zeros};
    if (type->scalars <= MAX_WRITTEN_ZEROS)
        return zero;
    const char *key = FORMAT(t, "zero_x%s", type_key(t, type));
    gl_symbol *user = pfx_gl_begin_helper(t, key);
    if (user) {
        const char *glsl = pfx_gl_spell(t, type);
        pfx_gl_end_helper(t, user,
                          FORMAT(t,
                                 "%s " OWN "%s() {\n%s " OWN "value;\n%sreturn " OWN "value;\n}\n",
                                 glsl, key, glsl, zeroing(t, at, type)));
    }
    zero.code = FORMAT(t, OWN "%s()", key);
    return zero;
}
