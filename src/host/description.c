/* Compares, copies and reads the descriptor of any primitive, by its table of fields. */
#include "host/host.h"

#include <string.h>

/* Whether a field makes one host plan differ from another. */
static bool is_key(const pfx_field *field) {
    static const char *const for_plans[] = {"capacity",   "segment_capacity", "in_place",
                                            "lend_input", "any_offset",       "shared_buffer"};
    for (size_t i = 0; i < PFX_COUNT(for_plans); i++)
        if (strcmp(field->name, for_plans[i]) == 0)
            return false;
    return field->kind != PFX_FIELD_VALUE;
}

static size_t field_size(const pfx_field *field) {
    switch (field->kind) {
    case PFX_FIELD_BOOL:
        return sizeof(bool);
    case PFX_FIELD_U64:
        return sizeof(uint64_t);
    case PFX_FIELD_WGSL:
    case PFX_FIELD_VALUE:
        return sizeof(void *);
    default:
        return sizeof(uint32_t);
    }
}

static bool same_field(const pfx_field *field, const char *a, const char *b) {
    if (memcmp(a + field->offset, b + field->offset, field_size(field)) == 0)
        return true;
    if (field->kind != PFX_FIELD_WGSL)
        return false;
    const char *text_a = *(const char *const *)(a + field->offset);
    const char *text_b = *(const char *const *)(b + field->offset);
    return text_a && text_b && strcmp(text_a, text_b) == 0;
}

bool pfx_describes_same_plan(const pfx_primitive *primitive, const void *a, const void *b) {
    for (const pfx_field *field = primitive->fields; field->name; field++)
        if (!same_field(field, a, b) && is_key(field))
            return false;
    return true;
}

pfx_status pfx_copy_description(pfx_arena *arena, const pfx_primitive *primitive, const void *desc,
                                void **copy) {
    char *made = pfx_arena_alloc(arena, primitive->desc_size);
    if (!made)
        return PFX_NO_MEMORY;
    for (const pfx_field *field = primitive->fields; field->name; field++) {
        char *member = made + field->offset;
        if (is_key(field))
            memcpy(member, (const char *)desc + field->offset, field_size(field));
        const char **text = field->kind == PFX_FIELD_WGSL ? (const char **)member : NULL;
        if (text && *text) {
            PFX_TRY(pfx_check_source_length(*text));
            *text = pfx_format(arena, "%s", *text);
        }
    }
    *copy = made;
    return arena->failed ? PFX_NO_MEMORY : PFX_SUCCESS;
}

const pfx_field *pfx_find_field(const pfx_primitive *primitive, const char *name) {
    for (const pfx_field *field = primitive->fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}
