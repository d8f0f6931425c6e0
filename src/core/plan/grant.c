/* Decides what to use of an adapter. */
#include "core/base/arena.h"
#include "core/base/numbers.h"
#include <prefixa/core.h>

#include <inttypes.h>

/* The lower of WebGPU's defaults and Vulkan's minimums, but with all the bindings that we need. */
static const pfx_limits least = {
    .buffer_bytes = 256U << 20,
    .binding_bytes = 128U << 20,
    .workgroup_bytes = 16U << 10,
    .workgroup_threads = 128,
    .workgroups = 65535,
    .storage_bindings = PFX_LEAST_STORAGE_BINDINGS,
};

#define EACH_LIMIT(X)                                                                              \
    X(buffer_bytes)                                                                                \
    X(binding_bytes) X(workgroup_bytes) X(workgroup_threads) X(workgroups) X(storage_bindings)

const char *pfx_feature_name(uint32_t bit) {
    static const char *const names[] = {"subgroups", "f16", "f64", "timestamps", "immediates"};
    return bit < PFX_COUNT(names) ? names[bit] : NULL;
}

static pfx_status check_features(uint32_t offered, const pfx_options *options) {
    for (uint32_t bit = 0; bit < 32; bit++) {
        if (!(options->require >> bit & 1))
            continue;
        const char *name = pfx_feature_name(bit);
        if (!name)
            return pfx_fail(PFX_ERROR_ARGUMENT, "bit %u of 'require' is not a pfx_feature", bit);
        if (options->disable >> bit & 1)
            return pfx_fail(PFX_ERROR_ARGUMENT, "%s is both required and disabled", name);
        if (!(offered >> bit & 1))
            return pfx_fail(PFX_ERROR_UNSUPPORTED,
                            "the device lacks the required feature %s; choose another device, or "
                            "do not require it",
                            name);
    }
    return PFX_SUCCESS;
}

static pfx_status check_limit(const char *name, uint64_t granted, uint64_t required) {
    if (granted >= required)
        return PFX_SUCCESS;
    return pfx_fail(PFX_ERROR_UNSUPPORTED,
                    "the limit %s is %" PRIu64 ", below the required %" PRIu64
                    "; choose another device, or require less",
                    name, granted, required);
}

pfx_status pfx_grant(const pfx_capabilities *offered, const pfx_options *options,
                     pfx_capabilities *granted) {
    PFX_TRY(check_features(offered->features, options));
    if (offered->limits.storage_bindings < PFX_LEAST_STORAGE_BINDINGS)
        return pfx_fail(PFX_ERROR_UNSUPPORTED,
                        "the device allows %u storage buffers in a shader, and Prefixa needs %d",
                        offered->limits.storage_bindings, PFX_LEAST_STORAGE_BINDINGS);
    *granted = *offered;
    granted->features &= ~options->disable;
    if (!(granted->features & PFX_FEATURE_SUBGROUPS))
        granted->subgroup_min = granted->subgroup_max = 0;
    if (options->min_limits) {
#define LOWER(name) granted->limits.name = pfx_min(granted->limits.name, least.name);
        EACH_LIMIT(LOWER)
        granted->offset_alignment = PFX_ALIGNMENT;
    }
#define CHECK(name) PFX_TRY(check_limit(#name, granted->limits.name, options->require_limits.name));
    EACH_LIMIT(CHECK)
    return PFX_SUCCESS;
}
