/* Finding a back end, and an adapter within it. */
#include "runtime/internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct built_backend {
    pfx_backend backend;
    pfx_status (*open)(const pfx_open_desc *desc, const pfx_hooks *hooks, pfx_device **device);
    pfx_status (*list)(pfx_report *reports, size_t capacity, size_t *count);
} built_backend;

static const built_backend built_backends[] = {
#ifdef PFX_HAS_VULKAN
    {PFX_BACKEND_VULKAN, pfx_vk_open, pfx_vk_list},
#endif
#ifdef PFX_HAS_WEBGPU
    {PFX_BACKEND_WEBGPU, pfx_wgpu_open, pfx_wgpu_list},
#endif
    {0},
};

static const built_backend *find_backend(pfx_backend backend) {
    for (const built_backend *built = built_backends; built->open; built++)
        if (backend == PFX_BACKEND_ANY || backend == built->backend)
            return built;
    return NULL;
}

static pfx_status missing_backend(pfx_backend backend) {
    if ((uint32_t)backend > PFX_BACKEND_WEBGPU)
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_backend", (int)backend);
    bool webgpu = backend == PFX_BACKEND_WEBGPU;
    return pfx_fail(PFX_ERROR_UNSUPPORTED, "Prefixa was built without %s; build it with -D%s=ON",
                    webgpu ? "WebGPU" : "Vulkan", webgpu ? "PREFIXA_WEBGPU" : "PREFIXA_VULKAN");
}

pfx_status pfx_open_with_hooks(const pfx_open_desc *desc, const pfx_hooks *hooks,
                               pfx_device **device) {
    PFX_NEED(device);
    *device = NULL;
    pfx_open_desc wanted = desc ? *desc : (pfx_open_desc){0};
    const built_backend *built = find_backend(wanted.backend);
    if (!built)
        return missing_backend(wanted.backend);

    pfx_device *opened = NULL;
    PFX_TRY(built->open(&wanted, hooks ? hooks : &(pfx_hooks){0}, &opened));
    opened->was_opened = true;
    opened->options.plan_log = (pfx_plan_log){0}; /* The probe is no plan of the caller's. */
    pfx_status status = pfx_probe_subgroups(opened, &wanted.options);
    opened->options.plan_log = wanted.options.plan_log;
    if (status.code == PFX_OK)
        *device = opened;
    else
        pfx_close(opened);
    return status;
}

pfx_status pfx_open(const pfx_open_desc *desc, pfx_device **device) {
    return pfx_open_with_hooks(desc, NULL, device);
}

pfx_status pfx_list_devices(pfx_backend backend, pfx_report *reports, size_t capacity,
                            size_t *count) {
    PFX_NEED(count);
    *count = 0;
    if (capacity > 0)
        PFX_NEED(reports);
    const built_backend *built = find_backend(backend);
    return built ? built->list(reports, capacity, count) : missing_backend(backend);
}

static bool contains_ignoring_case(const char *text, const char *part) {
    for (; *text; text++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i])
            return true;
    }
    return false;
}

static int merit(const pfx_report *adapter) {
    static const int merits[] = {[PFX_DEVICE_SOFTWARE] = 0,
                                 [PFX_DEVICE_OTHER] = 1,
                                 [PFX_DEVICE_INTEGRATED] = 2,
                                 [PFX_DEVICE_DISCRETE] = 3};
    return merits[adapter->kind];
}

static pfx_status no_such_adapter(const pfx_report *adapters, size_t count, const char *wanted) {
    pfx_arena arena = {0};
    pfx_text list = {.arena = &arena};
    for (size_t i = 0; i < count; i++)
        pfx_text_printf(&list, "%s%zu: %s", i ? "; " : "", i, adapters[i].name);
    pfx_status status =
        pfx_fail(PFX_ERROR_NO_DEVICE, "no device matches \"%.64s\"; the devices are %s", wanted,
                 pfx_text_string(&list));
    pfx_arena_release(&arena);
    return status;
}

pfx_status pfx_choose_adapter(const pfx_report *adapters, size_t count, const char *wanted,
                              size_t *index) {
    if (count == 0)
        return pfx_fail(PFX_ERROR_NO_DEVICE, "no GPU was found; install its Vulkan driver, or "
                                             "Mesa's lavapipe to run on the CPU");
    if (!wanted)
        wanted = "";

    /* Longer numbers are names, such as "4090". */
    size_t digits = strspn(wanted, "0123456789");
    if (digits > 0 && digits <= 2 && !wanted[digits]) {
        *index = strtoul(wanted, NULL, 10);
        return *index < count ? PFX_SUCCESS : no_such_adapter(adapters, count, wanted);
    }

    size_t best = count;
    for (size_t i = 0; i < count; i++)
        if ((!*wanted || contains_ignoring_case(adapters[i].name, wanted)) &&
            (best == count || merit(&adapters[i]) > merit(&adapters[best])))
            best = i;
    *index = best;
    return best < count ? PFX_SUCCESS : no_such_adapter(adapters, count, wanted);
}
