/* Emscripten's emdawnwebgpu needs no extension. But it passes on what the browser says, and that is
 * less than a native implementation does. */
#include "core/base/vendors.h"
#include "runtime/webgpu/backend.h"

#include <stdio.h>
#include <string.h>

/* A browser may have the limit before it has the feature. Every instance gives the same answer. */
static bool has_immediates(void) {
    WGPUInstance instance = wgpuCreateInstance(NULL);
    if (!instance)
        return false;
    bool has = wgpuInstanceHasWGSLLanguageFeature(
        instance, WGPUWGSLLanguageFeatureName_ImmediateAddressSpace);
    wgpuInstanceRelease(instance);
    return has;
}

/* A browser gives the vendor's name, but not its number or the GPU's name. */
static void amend(const WGPUAdapterInfo *info, pfx_report *report) {
    char vendor[16], architecture[32];
    pfx_wgpu_copy_string(architecture, sizeof architecture, info->architecture);
    pfx_wgpu_copy_string(vendor, sizeof vendor, info->vendor);
    if (strcmp(vendor, "nvidia") == 0)
        report->vendor = PFX_VENDOR_NVIDIA;
    else if (strcmp(vendor, "amd") == 0)
        report->vendor = PFX_VENDOR_AMD;
    if (!report->name[0])
        (void)snprintf(report->name, sizeof report->name, "%s %s", vendor, architecture);
    if (!has_immediates()) {
        report->offered.features &= ~(uint32_t)PFX_FEATURE_IMMEDIATES;
        report->granted.features &= ~(uint32_t)PFX_FEATURE_IMMEDIATES;
    }
}

const pfx_wgpu_traits pfx_wgpu_implementation = {
    .dialect = PFX_DIALECT_TINT,
    .subgroups = WGPUFeatureName_Subgroups,
    .amend = amend,
};
