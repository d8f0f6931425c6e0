/* Facts about each pfx_type. Those of PFX_DEFAULT_TYPE are those of PFX_U32. */
#ifndef PFX_SHADER_TYPES_H
#define PFX_SHADER_TYPES_H

#include "core/base/status.h"

pfx_status pfx_check_type(pfx_type type);

/* These take only a type that has been checked. */
uint32_t pfx_type_bytes(pfx_type type);
bool pfx_type_is_signed(pfx_type type);

/* The top word of a float type's infinity, or 0 for an integer type. */
uint32_t pfx_type_infinity(pfx_type type);

static inline pfx_type pfx_type_or(pfx_type type, pfx_type fallback) {
    return type == PFX_DEFAULT_TYPE ? fallback : type;
}

#endif
