#include "shader/monoid.h"

#include "shader/parts.h"
#include "shader/rewrite.h"

#include <string.h>

/* ---- Monoids in WGSL ---- */

/* Makes the name `In` or `Out` stand for the type that `lift` or `finish` really has. */
static pfx_status add_element(pfx_user_code *code, const char *name, const pfx_signature *function,
                              const pfx_shape *shape, const char *spelling, pfx_layout *layout) {
    const char *full_name = pfx_format(code->text.arena, "%s%s", code->prefix, name);
    const pfx_item *declared = pfx_find_item(&code->outline, name, strlen(name));
    if (declared) {
        const pfx_token *cursor = declared->name;
        const pfx_shape *declared_shape = NULL;
        PFX_TRY(pfx_read_shape(&code->outline, &cursor, &declared_shape));
        if (!pfx_shapes_match(declared_shape, shape))
            return pfx_fail_at(declared->name, "'%s' needs '%s'", name, function->usage);
    } else {
        pfx_text_printf(&code->text, "alias %s = %s;\n", full_name, spelling);
    }
    return pfx_print_packing(&code->text, full_name, shape,
                             function->found ? function->found : code->outline.tokens, layout);
}

/* An absent `lift` or `finish` changes nothing. */
static pfx_status match_conversion(pfx_monoid *monoid, pfx_signature *function,
                                   const pfx_shape *value) {
    pfx_user_code *code = &monoid->code;
    function->parameter_count = 2;
    function->optional = true;
    PFX_TRY(pfx_plain_shape(code->text.arena, "u32", &function->parameters[1]));
    PFX_TRY(pfx_match_function(code, function));
    monoid->uses_index |= function->uses_parameter[1];
    if (!function->found) {
        const char *type = pfx_format(code->text.arena, "%sT", code->prefix);
        function->parameters[0] = function->result = value;
        function->parameter_types[0] = function->result_type = type;
        pfx_text_printf(&code->text, "fn %s%s(value: %s, index: u32) -> %s { return value; }\n",
                        code->prefix, function->name, type, type);
    }
    return PFX_SUCCESS;
}

static pfx_status read_wgsl(pfx_arena *arena, const char *wgsl, const char *prefix,
                            pfx_monoid *monoid) {
    pfx_user_code *code = &monoid->code;
    PFX_TRY(pfx_read_user_code(arena, wgsl, prefix, code));
    const pfx_item *type = pfx_find_item(&code->outline, "T", 1);
    if (!type)
        return pfx_fail_at(code->outline.tokens, "'struct T {...}' or 'alias T = ...' is missing");
    const pfx_token *cursor = type->name;
    const pfx_shape *value = NULL;
    PFX_TRY(pfx_read_shape(&code->outline, &cursor, &value));
    PFX_TRY(pfx_print_packing(&code->text, pfx_format(arena, "%sT", prefix), value, type->name,
                              &monoid->layout.value));
    monoid->value_bytes = monoid->layout.value.bytes;

    pfx_signature identity = {.name = "identity", .usage = "fn identity() -> T", .result = value};
    pfx_signature combine = {.name = "combine",
                             .usage = "fn combine(left: T, right: T) -> T",
                             .parameter_count = 2,
                             .parameters = {value, value},
                             .result = value};
    pfx_signature lift = {
        .name = "lift", .usage = "fn lift(x: In, index: u32) -> T", .result = value};
    pfx_signature finish = {
        .name = "finish", .usage = "fn finish(x: T, index: u32) -> Out", .parameters = {value}};
    PFX_TRY(pfx_match_function(code, &identity));
    PFX_TRY(pfx_match_function(code, &combine));
    PFX_TRY(match_conversion(monoid, &lift, value));
    PFX_TRY(match_conversion(monoid, &finish, value));
    PFX_TRY(add_element(code, "In", &lift, lift.parameters[0], lift.parameter_types[0],
                        &monoid->layout.in));
    return add_element(code, "Out", &finish, finish.result, finish.result_type,
                       &monoid->layout.out);
}

/* ---- Built-in monoids ---- */

/* NULL for the types that are only for keys. */
static const char *const number_parts[PFX_I16 + 1] = {
    [PFX_U32] = "numbers/int32",   [PFX_I32] = "numbers/int32",   [PFX_U64] = "numbers/int64",
    [PFX_I64] = "numbers/int64",   [PFX_F16] = "numbers/float32", [PFX_F32] = "numbers/float32",
    [PFX_F64] = "numbers/float64",
};

typedef enum family { ARITHMETIC, BITWISE, EXTREME, INDEXED } family;

static const struct {
    const char *name, *neutral, *formula;
    family family;
} ops[] = {
    [PFX_ADD] = {"add", "Number()", "add(left, right)", ARITHMETIC},
    [PFX_MUL] = {"mul", "ONE", "multiply(left, right)", ARITHMETIC},
    [PFX_MIN] = {"min", "HIGHEST", "winner(left, right)", EXTREME},
    [PFX_MAX] = {"max", "LOWEST", "winner(left, right)", EXTREME},
    [PFX_AND] = {"and", "~Number()", "left & right", BITWISE},
    [PFX_OR] = {"or", "Number()", "left | right", BITWISE},
    [PFX_XOR] = {"xor", "Number()", "left ^ right", BITWISE},
    [PFX_ARGMIN] = {"argmin", "HIGHEST", "", INDEXED},
    [PFX_ARGMAX] = {"argmax", "LOWEST", "", INDEXED},
};

const char *pfx_op_name(pfx_op op) {
    return (size_t)op < PFX_COUNT(ops) ? ops[op].name : NULL;
}

static const char *built_in_wgsl(pfx_arena *arena, pfx_monoid_source source, bool is_scaled) {
    pfx_type type = source.type;
    pfx_op op = source.op;
    family kind = ops[op].family;
    pfx_text text = {.arena = arena};
    pfx_text_printf(&text, "const SIGN = %s;\n", pfx_type_is_signed(type) ? "0x80000000u" : "0u");
    pfx_text_add(&text, pfx_part_wgsl(number_parts[type]));
    pfx_text_add(&text, pfx_part_wgsl(type == PFX_F16 ? "numbers/halves" : "numbers/whole"));
    bool in_integers = type == PFX_F64 && kind == ARITHMETIC && !source.has_f64;
    if (in_integers || type == PFX_U64 || type == PFX_I64)
        pfx_text_add(&text, pfx_part_wgsl("numbers/pairs"));
    if (type == PFX_F64 && kind == ARITHMETIC)
        pfx_text_add(&text, pfx_part_wgsl(in_integers ? "numbers/float64_integers"
                                                      : "numbers/float64_arithmetic"));
    if (kind == EXTREME || kind == INDEXED) {
        pfx_text_printf(&text, "const SEEKS_MAXIMUM = %s;\n",
                        op == PFX_MAX || op == PFX_ARGMAX ? "true" : "false");
        pfx_text_add(&text, pfx_part_wgsl("operators/extreme"));
    }
    pfx_text_add(&text, pfx_part_wgsl(kind == INDEXED ? "operators/indexed"
                                      : is_scaled     ? "operators/scaled"
                                                      : "operators/plain"));
    const char *wgsl = pfx_replace(arena, pfx_text_string(&text), "NEUTRAL", ops[op].neutral);
    return pfx_replace(arena, wgsl, "FORMULA", ops[op].formula);
}

/* The WGSL holds every number as words; callers see their own types. */
static pfx_layout number_layout(pfx_type type, bool with_index) {
    uint32_t bytes = pfx_type_bytes(type);
    return (pfx_layout){.bytes = with_index ? 2 * bytes : bytes,
                        .scalar_count = with_index ? 2 : 1,
                        .scalars = {{type, 0}, {PFX_U32, with_index ? bytes : 0}}};
}

static pfx_status read_built_in(pfx_arena *arena, pfx_monoid_source source, const char *prefix,
                                pfx_monoid *monoid) {
    pfx_type type = source.type;
    pfx_op op = source.op;
    PFX_TRY(pfx_check_type(type));
    if (!pfx_op_name(op))
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_op", (int)op);
    if (!number_parts[type])
        return pfx_fail(PFX_ERROR_ARGUMENT, "%s is only for keys; widen the elements to 32 bits",
                        pfx_type_name(type));
    family kind = ops[op].family;
    bool is_float = pfx_type_infinity(type) != 0;
    if (kind == BITWISE && is_float)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' takes integers, not %s", ops[op].name,
                        pfx_type_name(type));

    monoid->sums_floats = is_float && op == PFX_ADD;
    monoid->is_scaled = is_float && op == PFX_MUL && !source.plain_products;
    /* Among equal floats, such as the two zeros, min and max keep the first. */
    monoid->commutes = kind != EXTREME || !is_float;
    PFX_TRY(read_wgsl(arena, built_in_wgsl(arena, source, monoid->is_scaled), prefix, monoid));
    monoid->layout.in = number_layout(type, false);
    monoid->layout.value = number_layout(type == PFX_F16 ? PFX_F32 : type, kind == INDEXED);
    monoid->layout.out = kind == INDEXED ? monoid->layout.value : monoid->layout.in;
    return PFX_SUCCESS;
}

/* ---- Either kind, and predicates ---- */

pfx_status pfx_read_monoid(pfx_arena *arena, pfx_monoid_source source, const char *prefix,
                           pfx_monoid *monoid) {
    *monoid = (pfx_monoid){.uses_index = false};
    pfx_status status = source.wgsl ? read_wgsl(arena, source.wgsl, prefix, monoid)
                                    : read_built_in(arena, source, prefix, monoid);
    return arena->failed ? PFX_NO_MEMORY : status;
}

pfx_status pfx_read_predicate(pfx_arena *arena, const char *wgsl, const char *prefix,
                              pfx_predicate *predicate) {
    pfx_signature keep = {
        .name = "keep", .usage = "fn keep(x: In, index: u32) -> bool", .parameter_count = 2};
    PFX_TRY(pfx_read_user_code(arena, wgsl, prefix, &predicate->code));
    PFX_TRY(pfx_plain_shape(arena, "u32", &keep.parameters[1]));
    PFX_TRY(pfx_plain_shape(arena, "bool", &keep.result));
    PFX_TRY(pfx_match_function(&predicate->code, &keep));
    predicate->uses_index = keep.uses_parameter[1];
    return add_element(&predicate->code, "In", &keep, keep.parameters[0], keep.parameter_types[0],
                       &predicate->in);
}

bool pfx_only_classifies(pfx_arena *arena, const char *wgsl) {
    static const char *const monoid_names[] = {"identity", "combine", "lift", "finish"};
    pfx_outline outline;
    if (!wgsl || pfx_check_source_length(wgsl).code != PFX_OK ||
        pfx_outline_wgsl(arena, wgsl, &outline).code != PFX_OK)
        return false;
    for (size_t i = 0; i < PFX_COUNT(monoid_names); i++)
        if (pfx_find_item(&outline, monoid_names[i], strlen(monoid_names[i])))
            return false;
    return pfx_find_item(&outline, "classify", strlen("classify")) != NULL;
}

pfx_status pfx_layout_monoid(pfx_type type, pfx_op op, const char *wgsl,
                             pfx_monoid_layout *layout) {
    if (!layout)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'layout' must not be NULL");
    pfx_arena arena = {0};
    pfx_monoid monoid;
    pfx_monoid_source source = {
        .wgsl = pfx_only_classifies(&arena, wgsl) ? NULL : wgsl, .type = type, .op = op};
    pfx_status status = pfx_read_monoid(&arena, source, "", &monoid);
    *layout = status.code == PFX_OK ? monoid.layout : (pfx_monoid_layout){0};
    pfx_arena_release(&arena);
    return status;
}
