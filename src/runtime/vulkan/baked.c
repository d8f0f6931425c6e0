/* A device that takes its kernels from pfx_options.baked. */
#include "runtime/vulkan/device.h"

#include "compiler/baked.h"

#include <stdio.h>

/* ---- Choosing a profile ---- */

static bool meets_requirements(const pfx_profile *profile, const pfx_device *device) {
    const pfx_limits *required = &device->options.require_limits;
    return (profile->subgroup_min || !(device->options.require & PFX_FEATURE_SUBGROUPS)) &&
           profile->workgroup_bytes >= required->workgroup_bytes &&
           profile->workgroup_threads >= required->workgroup_threads &&
           profile->storage_bindings >= required->storage_bindings;
}

/* The best of those that have their bit in `among`, or NULL. */
static const pfx_profile *best_profile(const pfx_vk_device *device, uint32_t among) {
    const pfx_profile *profile;
    for (uint32_t i = 0; (profile = pfx_profile_at(i)); i++)
        if (among >> i & 1 && meets_requirements(profile, &device->base) &&
            pfx_profile_suits(profile, &device->base.report, device->compiler.desc.for_metal))
            break;
    return profile;
}

static pfx_status no_profile(const pfx_vk_device *device) {
    const pfx_profile *lacking = best_profile(device, UINT32_MAX);
    if (!lacking)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "no profile of baked kernels suits %s with these options; require less, "
                        "and leave immediates on",
                        device->base.report.name);
    return pfx_fail(PFX_ERROR_UNSUPPORTED,
                    "none of the baked profiles suits %s; bake with `--profile %s` too",
                    device->base.report.name, lacking->name);
}

/* Pipelines are still pinned to the device's own width of subgroups. */
static void report_profile(const pfx_profile *profile, pfx_capabilities used, pfx_report *report) {
    (void)snprintf(report->profile, sizeof report->profile, "%s", profile->name);
    if (profile->subgroup_min) {
        used.subgroup_min = report->granted.subgroup_min;
        used.subgroup_max = report->granted.subgroup_max;
    } else if (report->granted.features & PFX_FEATURE_SUBGROUPS) {
        (void)snprintf(report->subgroups_note, sizeof report->subgroups_note,
                       "the baked profile '%s' does not use them", profile->name);
    }
    report->granted = used;
}

pfx_status pfx_vk_fit_target(pfx_device *base) {
    pfx_vk_device *device = pfx_vk_device_of(base);
    if (!base->options.baked.data && !base->options.baked.size)
        return PFX_SUCCESS;
    pfx_baked_header header;
    PFX_TRY(pfx_read_baked(base->options.baked, &header));
    if (device->enabled.lacks_device_scope && !header.has_queue_scope)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "the device has vulkanMemoryModel without vulkanMemoryModelDeviceScope; "
                        "enable that too, or bake with `--queue-scope`");
    device->profile = best_profile(device, header.profiles);
    if (!device->profile)
        return no_profile(device);
    base->target = pfx_profile_target(device->profile, base->report.granted);
    report_profile(device->profile, base->target.granted, &base->report);
    return PFX_SUCCESS;
}

/* ---- Finding kernels ---- */

static pfx_status find(const pfx_vk_device *device, const pfx_kernel *kernel,
                       pfx_baked_entry *entry, bool *is_found) {
    uint64_t key = 0;
    PFX_TRY(pfx_baked_key(kernel->wgsl, device->profile, device->enabled.lacks_device_scope, &key));
    *is_found = pfx_find_baked(device->base.options.baked, key, entry);
    return PFX_SUCCESS;
}

pfx_status pfx_vk_find_kernels(pfx_device *base, const pfx_recipe *recipe, bool *are_at_hand) {
    const pfx_vk_device *device = pfx_vk_device_of(base);
    *are_at_hand = device->profile || PFX_VK_CAN_COMPILE;
    for (uint32_t i = 0; device->profile && *are_at_hand && i < recipe->kernel_count; i++) {
        const pfx_kernel *kernel = recipe->kernels[i];
        uint64_t *found = &base->found_kernels[kernel->id % PFX_COUNT(base->found_kernels)];
        if (*found != kernel->id)
            PFX_TRY(find(device, kernel, &(pfx_baked_entry){0}, are_at_hand));
        *found = *are_at_hand ? kernel->id : 0;
    }
    return PFX_SUCCESS;
}

pfx_status pfx_vk_unpack_kernel(const pfx_vk_device *device, pfx_arena *arena,
                                const pfx_kernel *kernel, pfx_bytes *spirv) {
    pfx_baked_entry entry;
    bool is_found = false;
    if (device->profile)
        PFX_TRY(find(device, kernel, &entry, &is_found));
    if (!is_found)
        return pfx_fail(PFX_ERROR_UNSUPPORTED, "the kernel '%s' was not baked", kernel->label);
    return pfx_unpack_baked(arena, device->base.options.baked, entry, spirv);
}
