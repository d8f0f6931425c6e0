#include "blocks/monoid/built_in.h"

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

static bool is_extreme(pfx_op op) {
    return op == PFX_MIN || op == PFX_MAX || is_indexed(op);
}

/* Any float counts as wider than every integer. The first wins a tie. */
static pfx_type wider(pfx_type first, pfx_type second) {
    if (!pfx_type_infinity(first) != !pfx_type_infinity(second))
        return pfx_type_infinity(first) ? first : second;
    return pfx_type_bytes(second) > pfx_type_bytes(first) ? second : first;
}

/* Fills in the two defaults, and leaves in `type` what the arithmetic is done in. */
static pfx_status settle_types(pfx_monoid_source *source) {
    PFX_TRY(pfx_check_type(source->type));
    PFX_TRY(pfx_check_type(source->in_type));
    PFX_TRY(pfx_check_type(source->out_type));
    if (!pfx_op_name(source->op))
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_op", (int)source->op);
    if (is_indexed(source->op) && source->out_type)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' gives a value and an index; leave out_type out",
                        pfx_op_name(source->op));
    pfx_type type = pfx_type_or(source->type, PFX_U32);
    source->in_type = pfx_type_or(source->in_type, type);
    source->out_type = pfx_type_or(source->out_type, type);
    source->type = pfx_widened_type(wider(wider(type, source->out_type), source->in_type));
    if (is_indexed(source->op))
        source->out_type = source->bare_indices ? PFX_U32 : source->type;
    return PFX_SUCCESS;
}

static bool keeps_order(pfx_type in, pfx_type arithmetic) {
    if (pfx_type_is_signed(in) || pfx_type_infinity(arithmetic))
        return pfx_type_is_signed(arithmetic);
    return !pfx_type_is_signed(arithmetic) || pfx_type_bytes(in) < pfx_type_bytes(arithmetic);
}

static pfx_status check_types(const pfx_monoid_source *source) {
    pfx_op op = source->op;
    const char *arithmetic = pfx_type_name(source->type);
    bool is_float = pfx_type_infinity(source->type) != 0;
    if ((op == PFX_AND || op == PFX_OR || op == PFX_XOR) && is_float)
        return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' takes integers, not %s", pfx_op_name(op),
                        pfx_type_infinity(source->in_type) ? pfx_type_name(source->in_type)
                                                           : arithmetic);
    if (is_float && !is_indexed(op) && !pfx_type_infinity(source->out_type))
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "the results are %s, and would be stored as %s; make type or out_type a "
                        "float",
                        arithmetic, pfx_type_name(source->out_type));
    if (is_extreme(op) && !keeps_order(source->in_type, source->type))
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "'%s' would compare %s elements as %s; give a type that holds them all",
                        pfx_op_name(op), pfx_type_name(source->in_type), arithmetic);
    return pfx_check_conversion(source->in_type, source->type);
}

pfx_status pfx_begin_built_in(pfx_arena *arena, pfx_monoid_source *source,
                              pfx_arithmetic arithmetic, pfx_monoid *monoid) {
    PFX_TRY(settle_types(source));
    PFX_TRY(check_types(source));
    pfx_type type = source->type;
    pfx_op op = source->op;
    bool is_float = pfx_type_infinity(type) != 0;
    /* Among equal floats, such as the two zeros, min and max keep the first. */
    monoid->commutes = !is_float || (op != PFX_MIN && op != PFX_MAX);
    monoid->sums_floats = is_float && op == PFX_ADD;
    monoid->has_key = is_extreme(op) && pfx_type_bytes(type) == 4 && (is_float || is_indexed(op));
    monoid->loses_nans = !is_extreme(op);
    bool is_scaled = is_float && op == PFX_MUL && !arithmetic.plain_products;
    bool is_bare = source->bare_indices;

    const struct {
        const char *name;
        bool value;
    } flags[] = {
        {"IS_FLOAT", is_float},
        {"SATURATES", is_extreme(op) && source->out_type != type},
        {"HAS_TWO_WORDS", pfx_type_bytes(type) == 8},
        {"HAS_F64", arithmetic.has_f64},
        {"IS_MUL", op == PFX_MUL},
        {"IS_SCALED", is_scaled},
        {"IS_AND", op == PFX_AND},
        {"IS_OR", op == PFX_OR},
        {"IS_XOR", op == PFX_XOR},
        {"IS_EXTREME", is_extreme(op)},
        {"IS_INDEXED", is_indexed(op)},
        {"HIGHER_WINS", source->higher_wins},
        {"BARE_INDICES", is_bare},
        {"SEEKS_MAXIMUM", op == PFX_MAX || op == PFX_ARGMAX},
    };
    pfx_text constants = {.arena = arena};
    pfx_text_printf(&constants, "const SIGN = %s;\n",
                    pfx_type_is_signed(type) ? "0x80000000u" : "0u");
    pfx_text_printf(&constants,
                    "import %s as input;\nimport %s as arithmetic;\nimport %s as output;\n",
                    pfx_number_module(arena, source->in_type), pfx_number_module(arena, type),
                    pfx_number_module(arena, source->out_type));
    for (size_t i = 0; i < PFX_COUNT(flags); i++)
        pfx_text_printf(&constants, "const %s = %s;\n", flags[i].name,
                        flags[i].value ? "true" : "false");
    source->constants = pfx_text_string(&constants);
    source->root = pfx_format(
        arena, "import monoid::built_in::{T, identity, combine, lift, %s%s%s};",
        is_indexed(op) && !is_bare ? "" : "finish,", monoid->has_key ? "key_of, outranks," : "",
        is_scaled ? "STORED_WORDS, from_stored, to_stored" : "");
    return PFX_SUCCESS;
}

static pfx_layout number_layout(pfx_type type, bool with_index) {
    uint32_t bytes = pfx_type_bytes(type);
    return (pfx_layout){.bytes = with_index ? 2 * bytes : bytes,
                        .scalar_count = with_index ? 2 : 1,
                        .scalars = {{type, 0}, {PFX_U32, with_index ? bytes : 0}}};
}

pfx_monoid_layout pfx_built_in_layout(const pfx_monoid_source *source) {
    bool with_index = is_indexed(source->op);
    return (pfx_monoid_layout){
        number_layout(source->in_type, false), number_layout(source->type, with_index),
        number_layout(source->out_type, with_index && !source->bare_indices)};
}

pfx_status pfx_add_arg_options(pfx_monoid_source *source, pfx_arg_options options) {
    if (source->wgsl || !is_indexed(source->op))
        return options.last_of_tie || options.bare_indices
                   ? pfx_fail(PFX_ERROR_ARGUMENT, "%s is for argmin and argmax; leave it out",
                              options.last_of_tie ? "last_of_tie" : "bare_indices")
                   : PFX_SUCCESS;
    source->higher_wins = options.last_of_tie != options.is_reversed;
    source->bare_indices = options.bare_indices;
    return PFX_SUCCESS;
}
