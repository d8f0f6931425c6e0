#include "core/wgsl/user.h"

#include "core/base/strings.h"
#include "core/wgsl/rewrite.h"
#include "core/wgsl/writes.h"

#include <string.h>

static pfx_status add_resource(pfx_user_code *code, const pfx_item *item, bool is_uniform) {
    pfx_resource *resource = &code->resources[is_uniform ? 0 : 1];
    while (!is_uniform && resource->declaration && resource < &code->resources[PFX_MAX_EXTRAS])
        resource++;
    if (resource->declaration)
        return pfx_fail_at(item->name, "there is room for one var<uniform> and %d var<storage>",
                           PFX_MAX_EXTRAS);
    if (!pfx_token_is(item->name + 1, ":"))
        return pfx_fail_at(item->name + 1, "expected ':'");

    const pfx_token *type = item->name + 2;
    const pfx_shape *shape = NULL;
    PFX_TRY(pfx_read_shape(&code->outline, &type, &shape));
    pfx_text text = {.arena = code->text.arena};
    pfx_print_prefixed(&text, &code->outline, item, item->keyword, code->prefix);
    *resource = (pfx_resource){
        .declaration = pfx_text_string(&text), .name = item->name, .min_bytes = shape->bytes};
    for (const pfx_token *token = item->keyword; token < item->name; token++)
        resource->written |= pfx_token_is(token, "read_write");
    return PFX_SUCCESS;
}

static bool is_variable_in(const pfx_item *item, const char *space) {
    return pfx_token_is(item->keyword, "var") && pfx_token_is(item->keyword + 1, "<") &&
           pfx_token_is(item->keyword + 2, space);
}

/* Only some invocations call the caller's functions, so these could hang or give anything. */
static bool calls_for_other_invocations(const pfx_outline *outline, const pfx_token *token) {
    bool is_collective = pfx_token_is(token, "workgroupBarrier") ||
                         pfx_token_is(token, "storageBarrier") ||
                         pfx_starts_with(token->text, "subgroup");
    return is_collective && pfx_token_is(token + 1, "(") &&
           !pfx_find_item(outline, token->text, token->length);
}

/* As `f16`, `1.5h`, `vec2h` and `mat2x3h` do. */
static bool needs_f16(const pfx_token *token) {
    bool is_vector = token->length == 5 && pfx_starts_with(token->text, "vec");
    bool is_matrix = token->length == 7 && pfx_starts_with(token->text, "mat");
    bool has_suffix = token->kind == PFX_TOKEN_NUMBER ||
                      ((is_vector || is_matrix) && pfx_is_digit(token->text[3]));
    return pfx_token_is(token, "f16") || (has_suffix && token->text[token->length - 1] == 'h');
}

static pfx_status add_item(pfx_user_code *code, const pfx_item *item) {
    const pfx_token *keyword = item->keyword;
    /* Compilers disagree on which directives they know and demand, so Prefixa writes its own. */
    if (pfx_token_is(keyword, "enable") || pfx_token_is(keyword, "requires") ||
        pfx_token_is(keyword, "diagnostic"))
        return PFX_SUCCESS;
    for (const pfx_token *token = keyword; token < item->end; token++)
        if (needs_f16(token))
            code->directives = "enable f16;\n";

    if (is_variable_in(item, "uniform") || is_variable_in(item, "storage"))
        return add_resource(code, item, is_variable_in(item, "uniform"));
    if (pfx_token_is(keyword, "override") ||
        (pfx_token_is(keyword, "var") && !is_variable_in(item, "private")))
        return pfx_fail_at(keyword, "use const, var<uniform>, var<storage> or var<private> here");
    for (const pfx_token *token = item->first; token < keyword; token++)
        if (pfx_token_is(token, "compute"))
            return pfx_fail_at(token, "Prefixa supplies the entry point; remove this one");
    for (const pfx_token *token = keyword; token + 1 < item->end; token++)
        if (calls_for_other_invocations(&code->outline, token))
            return pfx_fail_at(token, "each invocation runs this code alone, so remove '%.*s'",
                               (int)token->length, token->text);
    /* Unrolling in text trusts a loop's form and its length. */
    for (const pfx_token *token = keyword; token + 2 < item->end; token++)
        if (pfx_token_is(token, "@") && pfx_token_is(token + 2, "for"))
            return pfx_fail_at(token, "'@%.*s' is not standard WGSL; remove it",
                               (int)token[1].length, token[1].text);

    pfx_print_prefixed(&code->text, &code->outline, item, item->first, code->prefix);
    return PFX_SUCCESS;
}

pfx_status pfx_check_source_length(const char *wgsl) {
    for (size_t length = 0; wgsl[length]; length++)
        if (length == PFX_MAX_WGSL_BYTES)
            return pfx_fail(PFX_ERROR_LIMIT, "WGSL source may have at most %d bytes",
                            PFX_MAX_WGSL_BYTES);
    return PFX_SUCCESS;
}

static bool is_short_form(const pfx_item *item) {
    if (!pfx_token_is(item->keyword, "fn") || !pfx_token_is(item->name + 1, "("))
        return false;
    const pfx_token *open = item->name + 1, *close = open + open->span;
    uint32_t parameters = 0;
    for (const pfx_token *token = open; token < close; token++)
        parameters += pfx_token_is(token, ":");
    return (pfx_token_is(item->name, "lift") && parameters == 1) ||
           (pfx_token_is(item->name, "finish") && !pfx_token_is(close + 1, "->"));
}

pfx_status pfx_read_user_code(pfx_arena *arena, const char *wgsl, const char *prefix,
                              pfx_user_code *code) {
    PFX_TRY(pfx_check_source_length(wgsl));
    *code = (pfx_user_code){.prefix = prefix,
                            .directives = "",
                            .origin = "the caller's WGSL",
                            .imports = "",
                            .companion = "",
                            .text = {.arena = arena}};
    PFX_TRY(pfx_outline_wgsl(arena, wgsl, &code->outline));
    code->outline.gets_packing = true;
    for (size_t i = 0; i < code->outline.item_count; i++)
        code->outline.items[i].is_wrapped = is_short_form(&code->outline.items[i]);
    for (size_t i = 0; i < code->outline.item_count; i++)
        PFX_TRY(add_item(code, &code->outline.items[i]));
    return PFX_SUCCESS;
}

static pfx_status mismatch(const pfx_token *token, const pfx_signature *signature) {
    return pfx_fail_at(token, "'%s' must have the form '%s'", signature->name, signature->usage);
}

static pfx_status match_type(pfx_user_code *code, const pfx_signature *signature,
                             const pfx_token **cursor, const pfx_shape **expected,
                             const char **spelling) {
    const pfx_token *first = *cursor;
    const pfx_shape *shape = NULL;
    PFX_TRY(pfx_read_shape(&code->outline, cursor, &shape));
    if (*expected && !pfx_shapes_match(shape, *expected))
        return mismatch(first, signature);
    *expected = shape;
    pfx_text text = {.arena = code->text.arena};
    pfx_print_prefixed(&text, &code->outline, &(pfx_item){.keyword = first, .end = *cursor}, first,
                       code->prefix);
    *spelling = pfx_text_string(&text);
    return PFX_SUCCESS;
}

static pfx_status add_whole_form(pfx_user_code *code, pfx_signature *signature) {
    bool is_finish = signature->gives_nothing;
    *(is_finish ? &signature->result_type : &signature->parameter_types[0]) = "u32";
    const char *prefix = code->prefix, *name = signature->name;
    bool has_rank = signature->parameter_count == 3;
    pfx_text_printf(&code->text, "fn %s%s(x: %s, %sindex: u32) -> %s { ", prefix, name,
                    signature->parameter_types[0], has_rank ? "rank: u32, " : "",
                    signature->result_type);
    if (is_finish)
        pfx_text_printf(&code->text, "%s%s%s(x, %sindex); return 0u; }\n", prefix, prefix, name,
                        has_rank ? "rank, " : "");
    else
        pfx_text_printf(&code->text, "return %s%s%s(index); }\n", prefix, prefix, name);
    return pfx_plain_shape(code->text.arena, "u32",
                           is_finish ? &signature->result : &signature->parameters[0]);
}

pfx_status pfx_match_function(pfx_user_code *code, pfx_signature *signature) {
    const pfx_item *item = pfx_find_item(&code->outline, signature->name, strlen(signature->name));
    if (!item)
        return signature->optional
                   ? PFX_SUCCESS
                   : pfx_fail_at(code->outline.tokens, "'%s' is missing", signature->usage);
    signature->found = item->name;
    const pfx_token *open = item->name + 1, *close = open + open->span, *token = open + 1;
    if (!pfx_token_is(item->keyword, "fn") || !pfx_token_is(open, "("))
        return mismatch(item->name, signature);

    if (!signature->may_write)
        PFX_TRY(pfx_check_no_writes(code, item));

    signature->gives_nothing = item->is_wrapped && pfx_token_is(item->name, "finish");
    bool takes_nothing = item->is_wrapped && !signature->gives_nothing;
    for (uint32_t i = takes_nothing; i < signature->parameter_count; i++) {
        if (token >= close || !pfx_token_is(token + 1, ":"))
            return mismatch(token, signature);
        for (const pfx_token *use = close; use < item->end; use++)
            signature->uses_parameter[i] |= pfx_tokens_match(use, token);
        token += 2;
        PFX_TRY(match_type(code, signature, &token, &signature->parameters[i],
                           &signature->parameter_types[i]));
        token += pfx_token_is(token, ",");
    }
    if (token != close || !(signature->gives_nothing || pfx_token_is(close + 1, "->")))
        return mismatch(token, signature);
    token = close + 2;
    if (!signature->gives_nothing)
        PFX_TRY(match_type(code, signature, &token, &signature->result, &signature->result_type));
    return item->is_wrapped ? add_whole_form(code, signature) : PFX_SUCCESS;
}

pfx_status pfx_plain_shape(pfx_arena *arena, const char *type, const pfx_shape **shape) {
    pfx_outline outline;
    PFX_TRY(pfx_outline_wgsl(arena, pfx_format(arena, "alias Plain = %s;", type), &outline));
    const pfx_token *name = outline.tokens + 1;
    return pfx_read_shape(&outline, &name, shape);
}
