/* The numbers that suit kernels to a device. Each folder has its own in a tuning.inc, as lines of
 *
 *     SETTING(group, name, .gpu = 256, .software = 64, .amd = 128)
 *
 * which a target's `tuning` calls "group.name". Software devices get values that compile quickly,
 * and `amd` is optional. The build gathers the files in settings.inc. */
#ifndef PFX_CORE_PLAN_TUNING_H
#define PFX_CORE_PLAN_TUNING_H

#include "core/base/status.h"

#include <prefixa/core.h>

typedef struct pfx_tuning {
#define SETTING(group, name, ...) uint32_t group##_##name;
#include "settings.inc"
#undef SETTING
} pfx_tuning;

pfx_status pfx_read_tuning(const pfx_target *target, pfx_tuning *tuning);

#endif
