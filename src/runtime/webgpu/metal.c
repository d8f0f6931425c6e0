#include "runtime/webgpu/metal.h"

#include "core/base/vendors.h"
#include "core/wgsl/outline.h"

#include <string.h>

/* A Metal adapter names no vendor. The guard costs other GPUs one barrier. */
static bool may_be_metal(const pfx_target *target) {
    return target->vendor != PFX_VENDOR_NVIDIA && target->kind != PFX_DEVICE_SOFTWARE;
}

static void print_zeroing(pfx_text *text, const pfx_item *item) {
    if (!pfx_token_is(item->keyword, "var") || !pfx_token_is(item->keyword + 2, "workgroup"))
        return;
    const pfx_token *type = item->name + 2, *semicolon = item->end - 1;
    if (!pfx_token_is(type, "array") && !pfx_token_is(type, "atomic"))
        pfx_text_printf(text, "        %.*s = %.*s();\n", (int)item->name->length, item->name->text,
                        (int)(semicolon->text - type->text), type->text);
}

/* Zeroing a variable that the kernel never names would make it take up memory. */
static void print_zeroing_of_used(pfx_text *text, const pfx_outline *outline, const pfx_item *item,
                                  bool *seen) {
    if (!item || seen[item - outline->items])
        return;
    seen[item - outline->items] = true;
    print_zeroing(text, item);
    for (const pfx_token *token = item->first; token < item->end; token++)
        if (token->kind == PFX_TOKEN_WORD)
            print_zeroing_of_used(text, outline, pfx_find_item(outline, token->text, token->length),
                                  seen);
}

/* The name of the parameter that receives local_invocation_index, or NULL. */
static const pfx_token *find_index(const pfx_token *parameters) {
    for (const pfx_token *token = parameters; token < parameters + parameters->span; token++)
        if (pfx_token_is(token, "builtin") && pfx_token_is(token + 2, "local_invocation_index"))
            return pfx_skip_attributes(token - 1);
    return NULL;
}

pfx_status pfx_wgpu_guard_for_metal(pfx_arena *arena, const pfx_target *target, const char *wgsl,
                                    const char **guarded) {
    *guarded = wgsl;
    if (!may_be_metal(target))
        return PFX_SUCCESS;
    pfx_outline outline;
    PFX_TRY(pfx_outline_wgsl(arena, wgsl, &outline));
    const pfx_item *entry = pfx_find_item(&outline, "main", strlen("main"));
    bool *seen = pfx_arena_alloc(arena, outline.item_count * sizeof *seen);
    if (!seen)
        return PFX_NO_MEMORY;
    pfx_text zeroing = {.arena = arena};
    print_zeroing_of_used(&zeroing, &outline, entry, seen);
    if (!entry || zeroing.length == 0)
        return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;

    const pfx_token *parameters = entry->name + 1, *index = find_index(parameters);
    if (!index)
        return pfx_fail(PFX_ERROR_SHADER, "a kernel with workgroup variables needs a 'main' that "
                                          "takes local_invocation_index");
    const char *body = parameters[parameters->span + 1].text + 1;
    *guarded = pfx_format(arena,
                          "%.*s guard_for_metal(%.*s);%s\n"
                          "fn guard_for_metal(invocation: u32) {\n"
                          "    if invocation == 0u {\n%s    }\n"
                          "    workgroupBarrier();\n"
                          "}\n",
                          (int)(body - wgsl), wgsl, (int)index->length, index->text, body,
                          pfx_text_string(&zeroing));
    return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}
