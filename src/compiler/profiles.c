#include "compiler/profiles.h"

#include "core/base/vendors.h"

#define LIMITS(kibibytes, threads, bindings)                                                       \
    .workgroup_bytes = (kibibytes) << 10, .workgroup_threads = (threads),                          \
    .storage_bindings = (bindings)

/* The last two ask only for what Prefixa needs of every device. */
static const pfx_profile profiles[] = {
    {"nvidia", .vendor = PFX_VENDOR_NVIDIA, .subgroup_min = 32, 32, LIMITS(48, 1024, 16)},
    /* Its driver for Windows offers half of the 64 KiB that the hardware has. */
    {"amd", .vendor = PFX_VENDOR_AMD, .subgroup_min = 32, 64, LIMITS(32, 1024, 16)},
    {"wide", .subgroup_min = 32, 128, LIMITS(32, 1024, 16)},
    {"narrow", .for_metal = true, LIMITS(32, 512, 16)},
    {"least", .for_metal = true, LIMITS(16, 128, PFX_LEAST_STORAGE_BINDINGS)},
    {"software", .is_software = true, LIMITS(16, 128, PFX_LEAST_STORAGE_BINDINGS)},
};

const pfx_profile *pfx_profile_at(uint32_t index) {
    return index < PFX_COUNT(profiles) ? &profiles[index] : NULL;
}

/* A software device gets no GPU's kernels, since those lack the guard against cut loops. */
bool pfx_profile_suits(const pfx_profile *profile, const pfx_report *device, bool is_metal) {
    const pfx_capabilities *has = &device->granted;
    return profile->is_software == (device->kind == PFX_DEVICE_SOFTWARE) &&
           (!profile->vendor || profile->vendor == device->vendor) &&
           (profile->for_metal || !is_metal) && has->features & PFX_FEATURE_IMMEDIATES &&
           (!profile->subgroup_min || (has->subgroup_min >= profile->subgroup_min &&
                                       has->subgroup_max <= profile->subgroup_max)) &&
           has->limits.workgroup_bytes >= profile->workgroup_bytes &&
           has->limits.workgroup_threads >= profile->workgroup_threads &&
           has->limits.storage_bindings >= profile->storage_bindings;
}

pfx_target pfx_profile_target(const pfx_profile *profile, pfx_capabilities device) {
    if (!profile->subgroup_min)
        device.features &= ~(uint32_t)PFX_FEATURE_SUBGROUPS;
    device.subgroup_min = profile->subgroup_min;
    device.subgroup_max = profile->subgroup_max;
    device.limits.workgroup_bytes = profile->workgroup_bytes;
    device.limits.workgroup_threads = profile->workgroup_threads;
    device.limits.storage_bindings = profile->storage_bindings;
    return (pfx_target){.dialect = PFX_DIALECT_GLSL,
                        .kind = profile->is_software ? PFX_DEVICE_SOFTWARE : PFX_DEVICE_OTHER,
                        .vendor = profile->vendor,
                        .granted = device};
}
