#include "core/plan/options.h"

#include "core/plan/declare.h"
#include "core/wgsl/types.h"

#include <string.h>

const pfx_extent pfx_only_count[] = {PFX_COUNT_EXTENT, {0}};

const char *pfx_name_type(uint32_t type) {
    return type == PFX_DEFAULT_TYPE ? "default" : pfx_type_name((pfx_type)type);
}

const pfx_option *pfx_find_option(const pfx_primitive *primitive, const char *name) {
    for (const pfx_option *option = primitive->options; name && option->name; option++)
        if (pfx_same_name(option->name, name))
            return option;
    return NULL;
}

size_t pfx_option_bytes(const pfx_option *option) {
    static const size_t sizes[] = {
        [PFX_OPTION_BOOL] = sizeof(bool),    [PFX_OPTION_U32] = sizeof(uint32_t),
        [PFX_OPTION_U64] = sizeof(uint64_t), [PFX_OPTION_TEXT] = sizeof(char *),
        [PFX_OPTION_VALUE] = sizeof(void *), [PFX_OPTION_F64] = sizeof(double)};
    return sizes[option->kind];
}

const void *pfx_option_pointer(const pfx_option *option, const void *desc) {
    const void *pointer;
    memcpy(&pointer, (const char *)desc + option->offset, sizeof pointer);
    return pointer;
}

uint64_t pfx_option_number(const pfx_primitive *primitive, const char *name, const void *desc) {
    const pfx_option *option = pfx_find_option(primitive, name);
    if (!option)
        return 0;
    const char *member = (const char *)desc + option->offset;
    switch (option->kind) {
    case PFX_OPTION_BOOL:
        return *(const bool *)member;
    case PFX_OPTION_U32:
        return *(const uint32_t *)member;
    case PFX_OPTION_U64:
        return *(const uint64_t *)member;
    case PFX_OPTION_F64:
        return *(const double *)member != 0;
    default:
        return pfx_option_pointer(option, desc) != NULL;
    }
}
