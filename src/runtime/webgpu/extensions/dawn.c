/* Dawn needs no extension. A device that pfx_open creates gets two of its toggles. */
#include "runtime/webgpu/implementation.h"

/* Kernels write workgroup memory before they read it. */
static const char *const enabled[] = {"disable_workgroup_init"};

/* It rounds timestamps to 65 microseconds, which is longer than many jobs take. */
static const char *const disabled[] = {"timestamp_quantization"};

static const WGPUDawnTogglesDescriptor toggles = {
    .chain.sType = WGPUSType_DawnTogglesDescriptor,
    .enabledToggleCount = PFX_COUNT(enabled),
    .enabledToggles = enabled,
    .disabledToggleCount = PFX_COUNT(disabled),
    .disabledToggles = disabled,
};

const pfx_wgpu_traits pfx_wgpu_implementation = {
    .dialect = PFX_DIALECT_TINT,
    .subgroups = WGPUFeatureName_Subgroups,
    .device_extension = &toggles.chain,
};
