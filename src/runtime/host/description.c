/* Compares, copies and reads the descriptor of any primitive, by its table of fields. */
#include "runtime/host/host.h"

#include "core/wgsl/user.h"

#include <string.h>

/* Whether a field makes one host plan differ from another. */
static bool is_key(const pfx_option *field) {
    return !field->is_for_plans && field->kind != PFX_OPTION_VALUE;
}

static bool same_field(const pfx_option *field, const char *a, const char *b) {
    if (memcmp(a + field->offset, b + field->offset, pfx_option_bytes(field)) == 0)
        return true;
    if (field->kind != PFX_OPTION_TEXT)
        return false;
    const char *text_a = *(const char *const *)(a + field->offset);
    const char *text_b = *(const char *const *)(b + field->offset);
    return text_a && text_b && strcmp(text_a, text_b) == 0;
}

bool pfx_describes_same_plan(const pfx_primitive *primitive, const void *a, const void *b) {
    for (const pfx_option *field = primitive->options; field->name; field++)
        if (!same_field(field, a, b) && is_key(field))
            return false;
    return true;
}

pfx_status pfx_copy_description(pfx_arena *arena, const pfx_primitive *primitive, const void *desc,
                                void **copy) {
    char *made = pfx_arena_alloc(arena, primitive->desc_size);
    if (!made)
        return PFX_NO_MEMORY;
    for (const pfx_option *field = primitive->options; field->name; field++) {
        char *member = made + field->offset;
        if (is_key(field))
            memcpy(member, (const char *)desc + field->offset, pfx_option_bytes(field));
        const char **text = field->kind == PFX_OPTION_TEXT ? (const char **)member : NULL;
        if (text && *text) {
            PFX_TRY(pfx_check_source_length(*text));
            *text = pfx_arena_string(arena, *text);
        }
    }
    const pfx_option *capacity = pfx_find_option(primitive, primitive->extents[0].option);
    memcpy(made + capacity->offset, &(uint64_t){1}, sizeof(uint64_t));
    *copy = made;
    return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}
