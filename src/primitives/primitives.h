/* Every primitive's declaration, which the build finds. */
#ifndef PFX_PRIMITIVES_PRIMITIVES_H
#define PFX_PRIMITIVES_PRIMITIVES_H

#include <prefixa/core.h>

#define X(name, desc) extern const pfx_primitive pfx_##name##_declaration;
#include "primitives.inc"
#undef X

#endif
