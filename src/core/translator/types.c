/* Types, their layout in memory, and their names in both languages. */
#include "core/translator/translator.h"

#include "core/base/numbers.h"

/* std140 rounds arrays, matrix columns and structs up to this. std430 is WGSL's own layout. */
enum { STD140_STEP = 16 };

static const struct {
    const char *name, *glsl, *prefix;
    uint32_t bytes;
} scalars[NO_SCALAR] = {
    [BOOL] = {"bool", "bool", "b", 4},
    [ANY_INT] = {"abstract-int", "int", "i", 4},
    [ANY_FLOAT] = {"abstract-float", "float", "", 4},
    [I32] = {"i32", "int", "i", 4},
    [U32] = {"u32", "uint", "u", 4},
    [F32] = {"f32", "float", "", 4},
    [F16] = {"f16", "float16_t", "f16", 2},
    [F64] = {"f64", "double", "d", 8},
};

void pfx_gl_make_scalars(translator *t) {
    for (gl_scalar scalar = BOOL; scalar < NO_SCALAR; scalar++) {
        gl_type *type = pfx_gl_alloc(t, sizeof *type);
        *type = (gl_type){.kind = SCALAR,
                          .scalar = scalar,
                          .count = 1,
                          .scalars = 1,
                          .bytes = scalars[scalar].bytes,
                          .alignment = scalars[scalar].bytes,
                          .has_bool = scalar == BOOL,
                          .name = scalars[scalar].name,
                          .glsl = scalars[scalar].glsl,
                          .dimensions = ""};
        t->scalars[scalar] = type;
    }
}

/* The `bytes` of a struct leave out the padding after its last member. */
static uint64_t size_of(const gl_type *type) {
    return type->kind == STRUCT ? pfx_round_up(type->bytes, type->alignment) : type->bytes;
}

static void set_extent(translator *t, gl_type *type, uint64_t bytes, const gl_type *part) {
    if (bytes > INT32_MAX)
        pfx_gl_fail(t, t->token - 1, "this type takes 2 GiB or more; make it smaller");
    if (part->depth >= MAX_TYPE_DEPTH)
        pfx_gl_fail(t, t->token - 1, "types nest more than %d deep; flatten them", MAX_TYPE_DEPTH);
    type->bytes = (uint32_t)bytes;
    type->depth = (uint32_t)pfx_max(type->depth, part->depth + 1);
}

static void lay_out_sequence(translator *t, gl_type *type) {
    const gl_type *element = type->element;
    uint64_t stride = pfx_round_up(element->bytes, element->alignment);
    set_extent(t, type, stride * type->count, element);
    type->scalars = element->scalars * type->count;
    if (type->kind == VECTOR)
        type->alignment *= type->count == 2 ? 2 : 4;
    else
        type->differs_in_std140 |= stride % STD140_STEP != 0;
}

static void name_composite(translator *t, gl_type *type) {
    const gl_type *element = type->element;
    uint32_t count = type->count;
    if (type->kind == VECTOR) {
        type->name = FORMAT(t, "vec%u<%s>", count, element->name);
        type->glsl = FORMAT(t, "%svec%u", scalars[type->scalar].prefix, count);
    } else if (type->kind == MATRIX) {
        type->name = FORMAT(t, "mat%ux%u<%s>", count, element->count, element->element->name);
        type->glsl = FORMAT(t, "%smat%ux%u", scalars[type->scalar].prefix, count, element->count);
    } else if (type->kind == ATOMIC) {
        type->name = FORMAT(t, "atomic<%s>", element->name);
    } else if (type->kind == POINTER) {
        static const char *const spaces[] = {"",        "function", "private",  "workgroup",
                                             "storage", "uniform",  "immediate"};
        type->name = FORMAT(t, "ptr<%s, %s>", spaces[count], element->name);
    } else if (count == 0) {
        type->name = FORMAT(t, "array<%s>", element->name);
        type->dimensions = FORMAT(t, "[]%s", element->dimensions);
    } else {
        type->name = FORMAT(t, "array<%s, %u>", element->name, count);
        type->dimensions = FORMAT(t, "[%u]%s", count, element->dimensions);
    }
}

const gl_type *pfx_gl_compose(translator *t, gl_kind kind, const gl_type *element, uint32_t count) {
    /* The key holds a zero byte, so it is not the name of a member of `element`. */
    const uint32_t key[] = {kind, count};
    void **slot = pfx_gl_slot(t, element, key, sizeof key);
    if (*slot)
        return *slot;
    gl_type *type = pfx_gl_alloc(t, sizeof *type);
    *type = *element;
    type->kind = kind;
    type->element = element;
    type->count = count;
    type->members = type->last_member = NULL;
    type->has_atomic |= kind == ATOMIC;
    type->unsized |= kind == ARRAY && count == 0;
    if (kind == POINTER)
        type->scalar = NO_SCALAR;
    else if (kind != ATOMIC)
        lay_out_sequence(t, type);
    name_composite(t, type);
    *slot = type;
    return type;
}

const gl_type *pfx_gl_vector(translator *t, gl_scalar scalar, uint32_t count) {
    return count == 1 ? t->scalars[scalar] : pfx_gl_compose(t, VECTOR, t->scalars[scalar], count);
}

const gl_type *pfx_gl_with_scalar(translator *t, const gl_type *type, gl_scalar scalar) {
    if (type->scalar == scalar || type->scalar == NO_SCALAR || scalar == NO_SCALAR)
        return type;
    if (type->kind == SCALAR)
        return t->scalars[scalar];
    return pfx_gl_compose(t, type->kind, pfx_gl_with_scalar(t, type->element, scalar), type->count);
}

gl_type *pfx_gl_new_struct(translator *t, gl_symbol *declaration, const char *name) {
    gl_type *type = pfx_gl_alloc(t, sizeof *type);
    *type = (gl_type){.kind = STRUCT,
                      .scalar = NO_SCALAR,
                      .alignment = 1,
                      .name = name,
                      .glsl = declaration->glsl,
                      .dimensions = "",
                      .declaration = declaration};
    declaration->value.type = type;
    return type;
}

static bool std140_moves(const gl_type *type, const gl_type *member, uint64_t offset) {
    if (member->differs_in_std140 || (member->kind > VECTOR && offset % STD140_STEP != 0))
        return true;
    /* A struct before it starts at a whole step, and std140 pads it to the next. */
    return type->last_member && type->last_member->type->kind == STRUCT &&
           offset < pfx_round_up(type->bytes, STD140_STEP);
}

void pfx_gl_add_member(translator *t, gl_type *type, const pfx_token *name, const gl_type *member) {
    void **slot = pfx_gl_slot(t, type, name->text, name->length);
    if (*slot)
        pfx_gl_fail(t, name, "%s already has a member '%.*s'; rename one", type->name,
                    SPELLING(name));
    if (type->unsized || member->kind == POINTER || (member->unsized && member->kind == STRUCT))
        pfx_gl_fail(t, name,
                    "a struct cannot hold a pointer, and only its own last member can be a "
                    "runtime-sized array");
    if (type->count == MAX_ITEMS)
        pfx_gl_fail(t, name, "a struct has at most %d members; use an array", MAX_ITEMS);
    uint64_t offset = pfx_round_up(type->bytes, member->alignment);
    type->differs_in_std140 |= std140_moves(type, member, offset);
    set_extent(t, type, offset + size_of(member), member);
    type->alignment = (uint32_t)pfx_max(type->alignment, member->alignment);
    type->has_atomic |= member->has_atomic;
    type->has_bool |= member->has_bool;
    type->unsized = member->unsized;

    gl_member *added = pfx_gl_alloc(t, sizeof *added);
    *added = (gl_member){
        .glsl = pfx_gl_member_name(t, name), .type = member, .first_scalar = type->scalars};
    *(type->last_member ? &type->last_member->next : &type->members) = added;
    type->last_member = added;
    type->scalars += member->scalars;
    type->fields += 1 + member->fields;
    type->count++;
    *slot = added;
}

const char *pfx_gl_member_lines(translator *t, const gl_type *type) {
    pfx_text text = {.arena = &t->arena};
    for (const gl_member *member = type->members; member; member = member->next)
        pfx_text_printf(&text, "%s %s;\n", pfx_gl_spell(t, member->type), member->glsl);
    return pfx_gl_keep(t, pfx_text_string(&text));
}

const char *pfx_gl_spell(translator *t, const gl_type *type) {
    if (type->declaration)
        pfx_gl_use(t, type->declaration, t->token);
    t->current->bulk += type->fields;
    if (type->scalar == F16)
        t->current->needs |= NEEDS_F16;
    return *type->dimensions ? FORMAT(t, "%s%s", type->glsl, type->dimensions) : type->glsl;
}

static bool converts(gl_scalar from, gl_scalar to) {
    return from == to || (from == ANY_INT && is_among(to, NUMBERS)) ||
           (from == ANY_FLOAT && is_among(to, FLOATS));
}

gl_scalar pfx_gl_common(gl_scalar a, gl_scalar b) {
    if (converts(a, b))
        return b;
    return converts(b, a) ? a : NO_SCALAR;
}

gl_scalar pfx_gl_concrete(gl_scalar scalar) {
    if (scalar == ANY_INT)
        return I32;
    return scalar == ANY_FLOAT ? F32 : scalar;
}

void pfx_gl_check_plain(translator *t, const pfx_token *at, const gl_type *type) {
    if (type->kind == POINTER)
        pfx_gl_fail(t, at, "a pointer cannot be used here; read what it points to with '*'");
    if (type->has_atomic)
        pfx_gl_fail(
            t, at,
            "%s cannot be copied or made; keep atomics in storage or workgroup memory, and use "
            "atomicLoad and atomicStore",
            type->name);
    if (type->unsized)
        pfx_gl_fail(t, at, "%s has no fixed size; keep it in var<storage> and use its elements",
                    type->name);
    if (type->scalars > MAX_ITEMS)
        pfx_gl_fail(t, at, "%s has more than %d scalars; keep it in a buffer and use its elements",
                    type->name, MAX_ITEMS);
}
