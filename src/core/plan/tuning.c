#include "core/plan/tuning.h"

#include "core/base/strings.h"
#include "core/base/vendors.h"

typedef struct setting {
    const char *assignment; /* Up to its value: "tile.threads=". */
    size_t offset;
    uint32_t gpu, software, amd;
} setting;

static const setting settings[] = {
#define SETTING(group, name, ...)                                                                  \
    {#group "." #name "=", offsetof(pfx_tuning, group##_##name), __VA_ARGS__},
#include "settings.inc"
#undef SETTING
};

static void set(pfx_tuning *tuning, const setting *which, uint32_t value) {
    memcpy((char *)tuning + which->offset, &value, sizeof value);
}

static pfx_status assign(pfx_tuning *tuning, const char *entry, int length) {
    for (const setting *s = settings; s < settings + PFX_COUNT(settings); s++) {
        if (!pfx_starts_with(entry, s->assignment))
            continue;
        const char *digits = entry + strlen(s->assignment);
        char *end = NULL;
        unsigned long long value = strtoull(digits, &end, 10);
        if (!pfx_is_digit(*digits) || end != entry + length || value > UINT32_MAX)
            return pfx_fail(PFX_ERROR_ARGUMENT, "'%.*s' needs a whole number", length, entry);
        set(tuning, s, (uint32_t)value);
        return PFX_SUCCESS;
    }
    return pfx_fail(PFX_ERROR_ARGUMENT, "'%.*s' sets no tuning value", length, entry);
}

pfx_status pfx_read_tuning(const pfx_target *target, pfx_tuning *tuning) {
    for (const setting *s = settings; s < settings + PFX_COUNT(settings); s++)
        set(tuning, s,
            target->kind == PFX_DEVICE_SOFTWARE          ? s->software
            : target->vendor == PFX_VENDOR_AMD && s->amd ? s->amd
                                                         : s->gpu);
    for (const char *entry = target->tuning; entry && *entry; entry += *entry == ',') {
        size_t length = strcspn(entry, ",");
        PFX_TRY(assign(tuning, entry, (int)length));
        entry += length;
    }
    return PFX_SUCCESS;
}
