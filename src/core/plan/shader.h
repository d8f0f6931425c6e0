/* For text that goes into a shader which is no primitive's. */
#ifndef PFX_CORE_PLAN_SHADER_H
#define PFX_CORE_PLAN_SHADER_H

#include <prefixa/core.h>

/* What must open a text that uses the target's subgroups. */
const char *pfx_subgroup_directives(const pfx_target *target);

#endif
