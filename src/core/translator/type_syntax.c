/* Reads types. */
#include "core/translator/translator.h"

#include <string.h>

/* The lexer makes one token of `>>` and `>=`, so this takes only the first character. */
void pfx_gl_close_template(translator *t) {
    pfx_gl_accept(t, ",");
    if (t->token->text[0] == '>' && t->token->length > 1) {
        t->token->text++;
        t->token->length--;
        t->token->column++;
    } else {
        pfx_gl_expect(t, ">");
    }
}

static bool more_in_template(translator *t) {
    return pfx_gl_at(t, ",") && t->token[1].text[0] != '>' && pfx_gl_accept(t, ",");
}

gl_space pfx_gl_space(translator *t) {
    static const char *const names[] = {
        [FUNCTION] = "function", [PRIVATE] = "private", [WORKGROUP] = "workgroup",
        [STORAGE] = "storage",   [UNIFORM] = "uniform", [PUSH] = "immediate push_constant"};
    for (gl_space space = FUNCTION; space <= PUSH; space++) {
        if (pfx_gl_is_listed(t->token, names[space])) {
            t->token++;
            return space;
        }
    }
    pfx_gl_expected(t, "an address space such as 'function', 'private' or 'storage'");
}

bool pfx_gl_access(translator *t, gl_space space) {
    if (space != STORAGE || !more_in_template(t))
        return space < STORAGE;
    bool writable = pfx_gl_accept(t, "read_write");
    if (!writable && !pfx_gl_accept(t, "read"))
        pfx_gl_expected(t, "'read' or 'read_write'");
    return writable;
}

const gl_type *pfx_gl_scalar(translator *t, const pfx_token *at, gl_scalar scalar) {
    if (scalar == F16 || scalar == F64)
        pfx_gl_require(t, at, scalar == F16 ? PFX_FEATURE_F16 : PFX_FEATURE_F64);
    return t->scalars[scalar];
}

static const gl_type *scalar_argument(translator *t, unsigned set, const char *wanted) {
    pfx_gl_expect(t, "<");
    const pfx_token *at = t->token;
    const gl_type *type = pfx_gl_type(t);
    if (type->kind != SCALAR || !is_among(type->scalar, set))
        pfx_gl_fail(t, at, "expected %s, found %s", wanted, type->name);
    pfx_gl_close_template(t);
    return type;
}

static const gl_type *array_type(translator *t) {
    const pfx_token *at = t->token;
    const gl_type *element = pfx_gl_type(t);
    if (element->unsized || element->kind == POINTER)
        pfx_gl_fail(t, at, "an array cannot hold %s; its elements need a fixed size",
                    element->name);
    uint32_t count = 0;
    if (more_in_template(t)) {
        gl_mode outer = t->mode;
        t->mode.in_template = true;
        count = pfx_gl_integer_from(t, 1, "an array's length");
        t->mode = outer;
    }
    pfx_gl_close_template(t);
    return pfx_gl_compose(t, ARRAY, element, count);
}

static const gl_type *pointer_type(translator *t) {
    pfx_gl_expect(t, "<");
    gl_space space = pfx_gl_space(t);
    pfx_gl_expect(t, ",");
    const pfx_token *at = t->token;
    const gl_type *element = pfx_gl_type(t);
    if (element->kind == POINTER)
        pfx_gl_fail(t, at, "a pointer cannot point to a pointer");
    pfx_gl_access(t, space);
    pfx_gl_close_template(t);
    return pfx_gl_compose(t, POINTER, element, space);
}

static uint32_t dimension(char c) {
    return c >= '2' && c <= '4' ? (uint32_t)(c - '0') : 0;
}

/* Such as `vec3`, `vec3<f32>`, `vec3f` and `mat2x4h`. */
static bool vector_or_matrix(translator *t, gl_shape *shape) {
    const pfx_token *name = t->token;
    const char *text = name->text;
    bool matrix = name->length >= 6 && memcmp(text, "mat", 3) == 0 && text[4] == 'x';
    if (!matrix && (name->length < 4 || memcmp(text, "vec", 3) != 0))
        return false;
    uint32_t stem = matrix ? 6 : 4;
    const char *suffixes = matrix ? "fh" : "fhiu";
    const char *suffix = name->length == stem + 1 ? strchr(suffixes, text[stem]) : NULL;
    *shape = (gl_shape){.kind = matrix ? MATRIX : VECTOR,
                        .count = dimension(text[3]),
                        .rows = dimension(text[stem - 1])};
    if (!shape->count || !shape->rows || (name->length > stem && !suffix))
        return false;
    t->token++;

    static const gl_scalar by_suffix[] = {F32, F16, I32, U32};
    const gl_type *scalar = NULL;
    if (suffix)
        scalar = pfx_gl_scalar(t, name, by_suffix[suffix - suffixes]);
    else if (!pfx_gl_at(t, "<"))
        return true;
    else if (matrix)
        scalar = scalar_argument(t, FLOATS, "a float type");
    else
        scalar = scalar_argument(t, NUMBERS | BOOLS, "a scalar type");
    shape->type = pfx_gl_vector(t, scalar->scalar, shape->rows);
    if (matrix)
        shape->type = pfx_gl_compose(t, MATRIX, shape->type, shape->count);
    return true;
}

static bool predeclared(translator *t, gl_shape *shape) {
    for (gl_scalar scalar = BOOL; scalar < NO_SCALAR; scalar++) {
        if (pfx_gl_accept(t, t->scalars[scalar]->name)) {
            shape->type = pfx_gl_scalar(t, t->token - 1, scalar);
            return true;
        }
    }
    if (pfx_gl_accept(t, "array")) {
        shape->kind = ARRAY;
        shape->type = pfx_gl_accept(t, "<") ? array_type(t) : NULL;
    } else if (pfx_gl_accept(t, "atomic")) {
        shape->type = pfx_gl_compose(t, ATOMIC, scalar_argument(t, INTEGERS, "u32 or i32"), 1);
    } else if (pfx_gl_accept(t, "ptr")) {
        shape->type = pointer_type(t);
    } else {
        return vector_or_matrix(t, shape);
    }
    return true;
}

bool pfx_gl_shape(translator *t, gl_shape *shape) {
    *shape = (gl_shape){0};
    gl_symbol *symbol = pfx_gl_find(t, t->token);
    if (symbol && symbol->role == IS_TYPE) {
        pfx_gl_note_name(t, t->token, symbol);
        pfx_gl_resolve(t, symbol, t->token++);
        shape->type = symbol->value.type;
        return true;
    }
    pfx_gl_descend(t);
    bool found = !symbol && predeclared(t, shape);
    t->depth--;
    return found;
}

const gl_type *pfx_gl_type(translator *t) {
    const pfx_token *name = t->token;
    gl_shape shape;
    if (name->kind != PFX_TOKEN_WORD)
        pfx_gl_expected(t, "a type");
    if (pfx_gl_shape(t, &shape)) {
        if (!shape.type)
            pfx_gl_fail(t, name, "'%.*s' needs its element type, as in %.*s<f32>", SPELLING(name),
                        SPELLING(name));
        return shape.type;
    }
    if (pfx_gl_find(t, name))
        pfx_gl_fail(t, name, "'%.*s' is not a type here; a declaration on line %u has that name",
                    SPELLING(name), pfx_gl_find(t, name)->name->line);
    if (pfx_gl_is_listed(name, "u64 i64"))
        pfx_gl_fail(t, name, "WGSL has no 64-bit integers; use a pair of words, such as vec2u");
    pfx_gl_fail(t, name, "unknown type '%.*s'; declare it with 'struct' or 'alias'",
                SPELLING(name));
}
