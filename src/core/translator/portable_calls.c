/* Prints calls of the caller's functions, of built-in ones, and of constructors. */
#include "core/translator/portable.h"

/* naga aborts on a pointer to part of a variable, and Tint refuses two pointers into one. */
static bool can_pass_pointer(const printer *p, const gl_node *pointer, uint32_t pointer_count) {
    bool is_address = is_at(p, pointer->first, "&");
    const gl_symbol *named = p->t->notes[pointer->end - 1].symbol;
    if (pointer_count > 1 || pointer->end != pointer->first + 1 + is_address)
        return false;
    return is_address ? pointer->space == FUNCTION : !pfx_token_is(named->name - 1, "let");
}

/* Gives the name of a whole variable that stands in for what `pointer` points to. */
static const char *copy_in(printer *p, const gl_type *type, const char *pointer) {
    const char *name = pfx_gl_helper_name(p);
    if (type->count == PRIVATE)
        pfx_text_printf(&p->helpers, "var<private> %s: %s;\n", name, type->element->name);
    EMIT(p->t, "%s%s = *(%s);\n", type->count == PRIVATE ? "" : "var ", name, pointer);
    return name;
}

typedef struct argument {
    const gl_node *node;
    const char *text;
} argument;

/* Tint refuses constant arguments that give an infinity or a NaN, or that are out of some range,
 * and naga cannot work out many functions. Neither looks through a `let`. */
static bool must_run_on_device(const printer *p, const gl_node *call, const argument *arguments,
                               uint32_t count) {
    bool are_known = true;
    for (uint32_t i = 0; i < count; i++)
        are_known &= arguments[i].node->numbers != NULL;
    return p->is_callers && !p->t->notes[call->first].symbol &&
           (are_known || is_at(p, call->first, "clamp extractBits insertBits ldexp smoothstep"));
}

/* Evaluates the arguments in order. */
static argument *read_arguments(printer *p, const gl_node *call, uint32_t open, uint32_t *count) {
    argument *arguments = pfx_gl_alloc(p->t, (p->tokens[open].span / 2 + 1) * sizeof *arguments);
    for (uint32_t i = open + 1; i < call->end - 1; i = node_at(p, i)->end + 1)
        arguments[(*count)++] = (argument){node_at(p, i), pfx_gl_wgsl_operand(p, node_at(p, i))};
    if (must_run_on_device(p, call, arguments, *count))
        for (uint32_t i = 0; i < *count; i++)
            if (arguments[i].node->numbers)
                arguments[i].text = pfx_gl_hold(p, arguments[i].text);
    return arguments;
}

/* Mesa 22 gives 0 for the upper half of a constant. */
static const char *unpack_halves(printer *p, const char *word) {
    const char *held = pfx_gl_hold(p, word);
    return FORMAT(p->t, "vec2(unpack2x16float(%s).x, unpack2x16float(%s >> 16u).x)", held, held);
}

/* naga casts each component by itself, which cannot work between widths. */
static const char *bitcast_halves(printer *p, const gl_type *to, const argument *from) {
    translator *t = p->t;
    if (to->scalar == F16 && to->count == 2)
        return FORMAT(t, "vec2<f16>(%s)",
                      unpack_halves(p, FORMAT(t, "bitcast<u32>(%s)", from->text)));
    if (to->scalar == F16) {
        const char *words = pfx_gl_hold(p, FORMAT(t, "bitcast<vec2<u32>>(%s)", from->text));
        const char *low = unpack_halves(p, FORMAT(t, "%s.x", words));
        return FORMAT(t, "vec4<f16>(vec4(%s, %s))", low,
                      unpack_halves(p, FORMAT(t, "%s.y", words)));
    }
    if (to->count == 1)
        return FORMAT(t, "bitcast<%s>(pack2x16float(vec2<f32>(%s)))", to->name, from->text);
    const char *floats = pfx_gl_hold(p, FORMAT(t, "vec4<f32>(%s)", from->text));
    return FORMAT(t, "bitcast<%s>(vec2(pack2x16float(%s.xy), pack2x16float(%s.zw)))", to->name,
                  floats, floats);
}

/* NULL for a built-in function that every compiler gets right. */
static const char *replace_builtin(printer *p, const gl_node *call, const argument *first) {
    /* naga clamps these as if they had no sign. */
    if (is_at(p, call->first, "pack4xI8Clamp"))
        return FORMAT(p->t, "pack4xI8(clamp(%s, vec4(-128i), vec4(127i)))", first->text);
    if (is_at(p, call->first, "unpack2x16float"))
        return unpack_halves(p, first->text);
    if (is_at(p, call->first, "bitcast") &&
        (call->type->scalar == F16) != (first->node->type->scalar == F16))
        return bitcast_halves(p, call->type, first);
    return NULL;
}

const char *pfx_gl_wgsl_call(printer *p, const gl_node *node) {
    translator *t = p->t;
    uint32_t open = node->first + 1, count = 0, pointer_count = 0;
    while (step_over(p, open) != node->end)
        open++;
    const argument *arguments = read_arguments(p, node, open, &count);
    const char *replaced =
        p->is_callers && !t->notes[node->first].symbol ? replace_builtin(p, node, arguments) : NULL;
    if (replaced)
        return replaced;
    for (uint32_t i = 0; i < count && p->is_callers && t->notes[node->first].symbol; i++)
        pointer_count += arguments[i].node->type->kind == POINTER;

    pfx_text text = {.arena = &t->arena}, copies_out = text;
    pfx_text_printf(&text, "%s%s(", pfx_gl_wgsl_names(p, node->first, node->first + 1),
                    pfx_gl_wgsl_range(p, node->first + 1, open));
    for (uint32_t i = 0; i < count; i++) {
        const char *given = arguments[i].text;
        const gl_type *type = arguments[i].node->type;
        if (pointer_count && type->kind == POINTER &&
            !can_pass_pointer(p, arguments[i].node, pointer_count)) {
            const char *copy = copy_in(p, type, given);
            pfx_text_printf(&copies_out, "*(%s) = %s;\n", given, copy);
            given = FORMAT(t, "&%s", copy);
        }
        pfx_text_printf(&text, "%s%s", i ? ", " : "", given);
    }
    const char *result = FORMAT(t, "%s)", pfx_text_string(&text));
    if (!copies_out.length)
        return result;
    if (node->type)
        result = pfx_gl_hold(p, result);
    else
        EMIT(t, "%s;\n", result);
    EMIT(t, "%s", pfx_text_string(&copies_out));
    return node->type ? result : "";
}
