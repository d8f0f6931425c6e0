#include "blocks/elements/elements.h"

#include <string.h>

pfx_type pfx_widened_type(pfx_type type) {
    if (pfx_type_bytes(type) >= 4)
        return pfx_type_or(type, PFX_U32);
    return pfx_type_infinity(type) ? PFX_F32 : pfx_type_is_signed(type) ? PFX_I32 : PFX_U32;
}

const char *pfx_number_module(pfx_arena *arena, pfx_type type) {
    return pfx_format(arena, "elements::number(BITS = %uu, IS_SIGNED = %s, INFINITY = %uu)",
                      8 * pfx_type_bytes(type), pfx_type_is_signed(type) ? "true" : "false",
                      pfx_type_infinity(type));
}

pfx_status pfx_check_conversion(pfx_type source, pfx_type result) {
    if (!pfx_type_infinity(source) == !pfx_type_infinity(result) ||
        (pfx_type_bytes(source) < 8 && pfx_type_bytes(result) < 8))
        return PFX_SUCCESS;
    return pfx_fail(PFX_ERROR_ARGUMENT,
                    "%s does not convert to %s: between an integer and a float, both must have at "
                    "most 32 bits",
                    pfx_type_name(source), pfx_type_name(result));
}

static pfx_status check_stored(const pfx_user_code *code, pfx_code_element element,
                               const pfx_shape *shape) {
    PFX_TRY(pfx_check_type(element.stored));
    if (element.stored == PFX_DEFAULT_TYPE || !code->is_callers)
        return PFX_SUCCESS;
    const char *stored = pfx_type_name(element.stored);
    if (pfx_type_bytes(element.stored) == 8)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "%s is %s, which your WGSL takes as two words; leave it out",
                        element.option, stored);
    const char *wanted = pfx_type_name(pfx_widened_type(element.stored));
    if (shape->scalar && strcmp(shape->scalar->name, wanted) == 0)
        return PFX_SUCCESS;
    const pfx_signature *function = element.function;
    return pfx_fail_at(function->found ? function->found : code->outline.tokens,
                       "%s is %s, so '%s' must %s one %s", element.option, stored, function->name,
                       element.is_result ? "give" : "take", wanted);
}

/* The kernel imports the conversion under a name that none of the caller's can have. */
static void print_narrow_packing(pfx_user_code *code, const char *name, pfx_code_element element) {
    static const char *const conversions[2][2] = {{"widen", "widen_operand"},
                                                  {"narrow", "narrow_result"}};
    pfx_arena *arena = code->text.arena;
    code->imports = pfx_format(arena, "%s\nimport %s::{%s as %s};", code->imports,
                               pfx_number_module(arena, element.stored),
                               conversions[element.is_result][element.loses_nans],
                               element.is_result ? "narrow_output" : "widen_input");
    pfx_text_printf(&code->text, "const %s_WORDS = 1u;\n", name);
    if (element.is_result)
        pfx_text_printf(&code->text,
                        "fn %s_pack(value: %s) -> array<u32, 1> {\n"
                        "    return array<u32, 1>(narrow_output(bitcast<u32>(value)));\n}\n",
                        name, name);
    else
        pfx_text_printf(&code->text,
                        "fn %s_unpack(words: array<u32, 1>) -> %s {\n"
                        "    return bitcast<%s>(widen_input(words[0]));\n}\n",
                        name, name, name);
}

pfx_status pfx_add_element(pfx_user_code *code, pfx_code_element element, pfx_layout *layout) {
    const pfx_signature *function = element.function;
    const char *name = element.is_result ? "Out" : "In";
    const char *full_name = pfx_format(code->text.arena, "%s%s", code->prefix, name);
    const pfx_shape *shape = element.is_result ? function->result : function->parameters[0];
    const pfx_item *declared = pfx_find_item(&code->outline, name, strlen(name));
    if (declared) {
        const pfx_token *cursor = declared->name;
        const pfx_shape *declared_shape = NULL;
        PFX_TRY(pfx_read_shape(&code->outline, &cursor, &declared_shape));
        if (!pfx_shapes_match(declared_shape, shape))
            return pfx_fail_at(declared->name, "'%s' needs '%s'", name, function->usage);
    } else {
        pfx_text_printf(&code->text, "alias %s = %s;\n", full_name,
                        element.is_result ? function->result_type : function->parameter_types[0]);
    }

    PFX_TRY(check_stored(code, element, shape));
    if (pfx_type_bytes(element.stored) >= 4)
        return pfx_print_packing(&code->text, full_name, shape,
                                 function->found ? function->found : code->outline.tokens, layout);
    print_narrow_packing(code, full_name, element);
    *layout = (pfx_layout){pfx_type_bytes(element.stored), 1, {{element.stored, 0}}};
    return PFX_SUCCESS;
}
