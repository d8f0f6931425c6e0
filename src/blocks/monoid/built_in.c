#include "blocks/monoid/built_in.h"

#include "core/wgsl/types.h"

const char *pfx_op_name(pfx_op op) {
    static const char *const names[] = {
        [PFX_ADD] = "add",       [PFX_MUL] = "mul",       [PFX_MIN] = "min",
        [PFX_MAX] = "max",       [PFX_AND] = "and",       [PFX_OR] = "or",
        [PFX_ARGMIN] = "argmin", [PFX_ARGMAX] = "argmax", [PFX_XOR] = "xor"};
    return (size_t)op < PFX_COUNT(names) ? names[op] : NULL;
}

const char *pfx_name_op(uint32_t op) {
    return pfx_op_name((pfx_op)op);
}

static bool is_indexed(pfx_op op) {
    return op == PFX_ARGMIN || op == PFX_ARGMAX;
}

static pfx_status check_pair(pfx_type type, pfx_op op) {
    PFX_TRY(pfx_check_type(type));
    if (!pfx_op_name(op))
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_op", (int)op);
    if (pfx_type_bytes(type) < 4 && type != PFX_F16)
        return pfx_fail(PFX_ERROR_ARGUMENT, "%s is only for keys; widen the elements to 32 bits",
                        pfx_type_name(type));
    if ((op == PFX_AND || op == PFX_OR || op == PFX_XOR) && pfx_type_infinity(type))
        return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' takes integers, not %s", pfx_op_name(op),
                        pfx_type_name(type));
    return PFX_SUCCESS;
}

pfx_status pfx_begin_built_in(pfx_arena *arena, pfx_monoid_source *source,
                              pfx_arithmetic arithmetic, pfx_monoid *monoid) {
    pfx_type type = source->type;
    pfx_op op = source->op;
    PFX_TRY(check_pair(type, op));
    bool is_float = pfx_type_infinity(type) != 0;
    /* Among equal floats, such as the two zeros, min and max keep the first. */
    monoid->commutes = !is_float || (op != PFX_MIN && op != PFX_MAX);
    monoid->sums_floats = is_float && op == PFX_ADD;
    bool is_scaled = is_float && op == PFX_MUL && !arithmetic.plain_products;

    const struct {
        const char *name;
        bool value;
    } flags[] = {
        {"IS_FLOAT", is_float},
        {"IS_HALF", type == PFX_F16},
        {"HAS_TWO_WORDS", pfx_type_bytes(type) == 8},
        {"HAS_F64", arithmetic.has_f64},
        {"IS_MUL", op == PFX_MUL},
        {"IS_SCALED", is_scaled},
        {"IS_AND", op == PFX_AND},
        {"IS_OR", op == PFX_OR},
        {"IS_XOR", op == PFX_XOR},
        {"IS_EXTREME", op == PFX_MIN || op == PFX_MAX || is_indexed(op)},
        {"IS_INDEXED", is_indexed(op)},
        {"SEEKS_MAXIMUM", op == PFX_MAX || op == PFX_ARGMAX},
    };
    pfx_text constants = {.arena = arena};
    pfx_text_printf(&constants, "const SIGN = %s;\n",
                    pfx_type_is_signed(type) ? "0x80000000u" : "0u");
    for (size_t i = 0; i < PFX_COUNT(flags); i++)
        pfx_text_printf(&constants, "const %s = %s;\n", flags[i].name,
                        flags[i].value ? "true" : "false");
    source->constants = pfx_text_string(&constants);
    source->root =
        pfx_format(arena, "import monoid::built_in::{T, identity, combine, lift, %s%s};",
                   is_indexed(op) ? "" : "finish,", is_scaled ? "from_stored, to_stored" : "");
    return PFX_SUCCESS;
}

static pfx_layout number_layout(pfx_type type, bool with_index) {
    uint32_t bytes = pfx_type_bytes(type);
    return (pfx_layout){.bytes = with_index ? 2 * bytes : bytes,
                        .scalar_count = with_index ? 2 : 1,
                        .scalars = {{type, 0}, {PFX_U32, with_index ? bytes : 0}}};
}

pfx_monoid_layout pfx_built_in_layout(pfx_type type, pfx_op op) {
    type = pfx_type_or(type, PFX_U32);
    pfx_layout in = number_layout(type, false);
    pfx_layout value = number_layout(type == PFX_F16 ? PFX_F32 : type, is_indexed(op));
    return (pfx_monoid_layout){in, value, is_indexed(op) ? value : in};
}
