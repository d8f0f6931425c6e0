#include "primitives/primitives.h"

#include "core/base/status.h"

#include <string.h>

static const pfx_primitive *const primitives[] = {
#define X(name, desc) &pfx_##name##_declaration,
#include "primitives.inc"
#undef X
};

const pfx_primitive *pfx_primitive_at(size_t index) {
    return index < PFX_COUNT(primitives) ? primitives[index] : NULL;
}

const pfx_primitive *pfx_find_primitive(const char *name) {
    for (size_t i = 0; name && i < PFX_COUNT(primitives); i++)
        if (strcmp(primitives[i]->name, name) == 0)
            return primitives[i];
    return NULL;
}
