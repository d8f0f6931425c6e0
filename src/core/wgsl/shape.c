#include "core/wgsl/shape.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"

static const pfx_scalar scalars[] = {
    {"u32", 'u', PFX_U32, 4}, {"i32", 'i', PFX_I32, 4}, {"f32", 'f', PFX_F32, 4},
    {"f16", 'h', PFX_F16, 2}, {"f64", 0, PFX_F64, 8},   {"bool", 0, PFX_U32, 4},
};

typedef struct reader {
    pfx_outline *outline;
    const pfx_token *token;
    bool half_closed; /* The token is `>>`, and one template has used its first half. */
} reader;

static pfx_status read_type(reader *r, pfx_shape *shape);

uint64_t pfx_shape_stride(const pfx_shape *shape) {
    return pfx_round_up(shape->bytes, shape->alignment);
}

static pfx_shape scalar_shape(const pfx_scalar *scalar) {
    return (pfx_shape){.bytes = scalar->bytes, .alignment = scalar->bytes, .scalar = scalar};
}

static pfx_status keep(reader *r, const pfx_shape *shape, const pfx_shape **lasting) {
    pfx_shape *copy = pfx_arena_alloc(r->outline->arena, sizeof *copy);
    if (!copy)
        return PFX_NO_MEMORY;
    *copy = *shape;
    *lasting = copy;
    return PFX_SUCCESS;
}

static pfx_status expect(reader *r, const char *symbol) {
    if (!pfx_token_is(r->token, symbol))
        return pfx_fail_at(r->token, "expected '%s'", symbol);
    r->token++;
    return PFX_SUCCESS;
}

static pfx_status close_template(reader *r) {
    r->token += pfx_token_is(r->token, ",");
    if (!pfx_token_is(r->token, ">>"))
        return expect(r, ">");
    r->token += r->half_closed;
    r->half_closed = !r->half_closed;
    return PFX_SUCCESS;
}

/* Turns `shape` into a list of such shapes. */
static pfx_status repeat(reader *r, uint64_t length, bool is_vector, pfx_shape *shape) {
    pfx_shape list = {.bytes = pfx_shape_stride(shape) * pfx_max(length, 1),
                      .alignment = shape->alignment,
                      .length = length};
    if (is_vector)
        list.alignment *= length == 2 ? 2 : 4;
    PFX_TRY(keep(r, shape, &list.element));
    *shape = list;
    return PFX_SUCCESS;
}

static pfx_status read_array(reader *r, pfx_shape *shape) {
    PFX_TRY(expect(r, "<"));
    PFX_TRY(read_type(r, shape));
    int64_t length = 0;
    if (pfx_token_is(r->token, ",") && *r->token[1].text != '>') {
        const pfx_token *first = ++r->token;
        PFX_TRY(pfx_evaluate_length(r->outline, &r->token, &length));
        if (length < 1 || length > INT32_MAX)
            return pfx_fail_at(first, "an array's length must be from 1 to %d", INT32_MAX);
    }
    PFX_TRY(close_template(r));
    return repeat(r, length, false, shape);
}

/* The `f` of `vec3f`, or the `<f32>` of `vec3<f32>`, after `stem` characters of the name. */
static pfx_status read_component(reader *r, const pfx_token *name, size_t stem, pfx_shape *shape) {
    if (name->length == stem) {
        PFX_TRY(expect(r, "<"));
        PFX_TRY(read_type(r, shape));
        PFX_TRY(close_template(r));
        return shape->scalar ? PFX_SUCCESS : pfx_fail_at(name, "components must be scalars");
    }
    for (size_t i = 0; i < PFX_COUNT(scalars); i++) {
        if (name->length == stem + 1 && name->text[stem] == scalars[i].suffix) {
            *shape = scalar_shape(&scalars[i]);
            return PFX_SUCCESS;
        }
    }
    return pfx_fail_at(name, "'%.*s' is not a type", (int)name->length, name->text);
}

static bool is_dimension(char c) {
    return c >= '2' && c <= '4';
}

static pfx_status read_built_in(reader *r, const pfx_token *name, pfx_shape *shape) {
    const char *text = name->text;
    if (pfx_token_is(name, "array"))
        return read_array(r, shape);
    if (pfx_token_is(name, "atomic"))
        return read_component(r, name, name->length, shape);
    if (pfx_starts_with(text, "vec") && is_dimension(text[3])) {
        PFX_TRY(read_component(r, name, 4, shape));
        return repeat(r, text[3] - '0', true, shape);
    }
    if (pfx_starts_with(text, "mat") && is_dimension(text[3]) && text[4] == 'x' &&
        is_dimension(text[5])) {
        PFX_TRY(read_component(r, name, 6, shape));
        PFX_TRY(repeat(r, text[5] - '0', true, shape));
        return repeat(r, text[3] - '0', false, shape);
    }
    for (size_t i = 0; i < PFX_COUNT(scalars); i++) {
        if (pfx_token_is(name, scalars[i].name)) {
            *shape = scalar_shape(&scalars[i]);
            return PFX_SUCCESS;
        }
    }
    return pfx_fail_at(name, "'%.*s' is not a type", (int)name->length, text);
}

static pfx_status read_members(reader *r, pfx_shape *shape) {
    *shape = (pfx_shape){.alignment = 1};
    const pfx_member **link = &shape->members;
    PFX_TRY(expect(r, "{"));
    do {
        if (r->token->kind != PFX_TOKEN_WORD)
            return pfx_fail_at(r->token, "expected a member's name, with no attributes");
        pfx_member *member = pfx_arena_alloc(r->outline->arena, sizeof *member);
        if (!member)
            return PFX_NO_MEMORY;
        member->name = r->token++;
        PFX_TRY(expect(r, ":"));
        PFX_TRY(pfx_read_shape(r->outline, &r->token, &member->shape));
        member->offset = pfx_round_up(shape->bytes, member->shape->alignment);
        shape->bytes = member->offset + member->shape->bytes;
        shape->alignment = pfx_max(shape->alignment, member->shape->alignment);
        *link = member;
        link = &member->next;
        if (!pfx_token_is(r->token, "}"))
            PFX_TRY(expect(r, ","));
    } while (!pfx_token_is(r->token, "}"));
    shape->bytes = pfx_shape_stride(shape);
    return PFX_SUCCESS;
}

static pfx_status read_declared(pfx_outline *outline, pfx_item *item, pfx_shape *shape) {
    if (!item->shape) {
        reader inner = {.outline = outline, .token = item->name + 1};
        if (pfx_token_is(item->keyword, "struct")) {
            PFX_TRY(read_members(&inner, shape));
        } else {
            PFX_TRY(expect(&inner, "="));
            PFX_TRY(read_type(&inner, shape));
        }
        PFX_TRY(keep(&inner, shape, &item->shape));
    }
    *shape = *item->shape;
    return PFX_SUCCESS;
}

static pfx_status read_type(reader *r, pfx_shape *shape) {
    const pfx_token *name = r->token;
    if (name->kind != PFX_TOKEN_WORD)
        return pfx_fail_at(name, "expected a type");
    if (r->outline->depth++ == PFX_MAX_NESTING)
        return pfx_fail_at(name, "types nest more than %d deep", PFX_MAX_NESTING);
    r->token++;
    pfx_item *item = pfx_find_item(r->outline, name->text, name->length);
    if (item && (pfx_token_is(item->keyword, "struct") || pfx_token_is(item->keyword, "alias")))
        PFX_TRY(read_declared(r->outline, item, shape));
    else
        PFX_TRY(read_built_in(r, name, shape));
    r->outline->depth--;
    return shape->bytes > UINT32_MAX ? pfx_fail_at(name, "this type is larger than 4 GiB")
                                     : PFX_SUCCESS;
}

pfx_status pfx_read_shape(pfx_outline *outline, const pfx_token **cursor, const pfx_shape **shape) {
    reader r = {.outline = outline, .token = *cursor};
    pfx_shape found = {.alignment = 1};
    PFX_TRY(read_type(&r, &found));
    *cursor = r.token;
    return keep(&r, &found, shape);
}

bool pfx_shapes_match(const pfx_shape *a, const pfx_shape *b) {
    for (; a->element && b->element; a = a->element, b = b->element)
        if (a->length != b->length || a->alignment != b->alignment)
            return false;
    return a->scalar == b->scalar && a->members == b->members;
}
