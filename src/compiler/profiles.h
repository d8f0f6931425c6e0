/* A profile is a class of devices that can share kernels. It fixes all that a kernel's text follows
 * but f64, which is baked both ways. Limits on memory and on the grid stay the device's own. */
#ifndef PFX_COMPILER_PROFILES_H
#define PFX_COMPILER_PROFILES_H

#include "core/base/status.h"

#include <prefixa/core.h>

typedef struct pfx_profile {
    const char *name;
    bool is_software;
    uint32_t vendor;                     /* 0 for any. */
    bool for_metal;                      /* Such kernels are right on other devices too. */
    uint32_t subgroup_min, subgroup_max; /* 0 if it leaves subgroups unused. */
    uint32_t workgroup_bytes, workgroup_threads, storage_bindings;
} pfx_profile;

/* The best comes first. NULL past the last. */
const pfx_profile *pfx_profile_at(uint32_t index);

bool pfx_profile_suits(const pfx_profile *profile, const pfx_report *device, bool is_metal);

/* What is left of a device's capabilities, with the profile's widths of subgroups. */
pfx_target pfx_profile_target(const pfx_profile *profile, pfx_capabilities device);

#endif
