#include "command.h"

#include <prefixa/core.h>

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <sys/param.h>

static const char *const backend_names[] = {
    [PFX_BACKEND_ANY] = "any", [PFX_BACKEND_VULKAN] = "vulkan", [PFX_BACKEND_WEBGPU] = "webgpu"};

static const char *const kind_names[] = {
    [PFX_DEVICE_OTHER] = "other",
    [PFX_DEVICE_DISCRETE] = "discrete",
    [PFX_DEVICE_INTEGRATED] = "integrated",
    [PFX_DEVICE_SOFTWARE] = "software",
};

typedef struct figures {
    struct {
        const char *name;
        uint64_t value;
    } rows[9];
} figures;

static figures figures_of(const pfx_capabilities *capabilities) {
    const pfx_limits *limits = &capabilities->limits;
    return (figures){{
        {"subgroup_min", capabilities->subgroup_min},
        {"subgroup_max", capabilities->subgroup_max},
        {"buffer_bytes", limits->buffer_bytes},
        {"binding_bytes", limits->binding_bytes},
        {"workgroup_bytes", limits->workgroup_bytes},
        {"workgroup_threads", limits->workgroup_threads},
        {"workgroups", limits->workgroups},
        {"storage_bindings", limits->storage_bindings},
        {"offset_alignment", capabilities->offset_alignment},
    }};
}

static bool has_feature(const pfx_capabilities *capabilities, uint32_t bit) {
    return capabilities->features >> bit & 1;
}

/* ---- Text ---- */

static void print_text(FILE *out, const pfx_report *device, const pfx_report *adapters,
                       size_t count) {
    fprintf(out, "Device:   %s\nKind:     %s\nBack end: %s\nDriver:   %s\n", device->name,
            kind_names[device->kind], backend_names[device->backend], device->driver);
    if (device->profile[0])
        fprintf(out, "Profile:  %s\n", device->profile);

    fprintf(out, "\n%-20s %20s %20s\n", "", "offered", "granted");
    for (uint32_t bit = 0; pfx_feature_name(bit); bit++)
        fprintf(out, "%-20s %20s %20s\n", pfx_feature_name(bit),
                has_feature(&device->offered, bit) ? "yes" : "no",
                has_feature(&device->granted, bit) ? "yes" : "no");
    figures offered = figures_of(&device->offered), granted = figures_of(&device->granted);
    for (size_t i = 0; i < PFX_CLI_COUNT(offered.rows); i++)
        fprintf(out, "%-20s %20" PRIu64 " %20" PRIu64 "\n", offered.rows[i].name,
                offered.rows[i].value, granted.rows[i].value);
    if (device->subgroups_note[0])
        fprintf(out, "\nSubgroups are off: %s\n", device->subgroups_note);

    fprintf(out, "\nAdapters, for --device:\n");
    for (size_t i = 0; i < count; i++)
        fprintf(out, "  %zu  %s [%s]\n", i, adapters[i].name, kind_names[adapters[i].kind]);
}

/* ---- JSON. Functions give false when memory runs out; cJSON tolerates NULL parents. ---- */

static bool add_capabilities(cJSON *parent, const char *name,
                             const pfx_capabilities *capabilities) {
    cJSON *object = cJSON_AddObjectToObject(parent, name);
    for (uint32_t bit = 0; pfx_feature_name(bit); bit++)
        if (!cJSON_AddBoolToObject(object, pfx_feature_name(bit), has_feature(capabilities, bit)))
            return false;
    figures all = figures_of(capabilities);
    for (size_t i = 0; i < PFX_CLI_COUNT(all.rows); i++)
        if (!cJSON_AddNumberToObject(object, all.rows[i].name, (double)all.rows[i].value))
            return false;
    return true;
}

static bool add_adapter(cJSON *object, const pfx_report *adapter) {
    return cJSON_AddStringToObject(object, "name", adapter->name) &&
           cJSON_AddStringToObject(object, "kind", kind_names[adapter->kind]) &&
           cJSON_AddStringToObject(object, "backend", backend_names[adapter->backend]) &&
           cJSON_AddStringToObject(object, "driver", adapter->driver) &&
           cJSON_AddNumberToObject(object, "vendor", adapter->vendor) &&
           add_capabilities(object, "offered", &adapter->offered);
}

static pfx_status print_json(FILE *out, const pfx_report *device, const pfx_report *adapters,
                             size_t count) {
    cJSON *root = cJSON_CreateObject();
    bool built = add_adapter(root, device) && add_capabilities(root, "granted", &device->granted) &&
                 cJSON_AddStringToObject(root, "subgroups_note", device->subgroups_note);
    cJSON *list = cJSON_AddArrayToObject(root, "adapters");
    for (size_t i = 0; built && list && i < count; i++) {
        cJSON *adapter = cJSON_CreateObject();
        built = cJSON_AddItemToArray(list, adapter) && add_adapter(adapter, &adapters[i]);
    }
    char *text = built && list ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    if (!text)
        return PFX_NO_MEMORY;
    fprintf(out, "%s\n", text);
    cJSON_free(text);
    return PFX_SUCCESS;
}

static pfx_status describe(const pfx_cli_call *call, const pfx_report *device) {
    pfx_report adapters[64];
    size_t count;
    PFX_TRY(pfx_list_devices(device->backend, adapters, PFX_CLI_COUNT(adapters), &count));
    count = MIN(count, PFX_CLI_COUNT(adapters));
    if (pfx_cli_given(call, "json"))
        return print_json(call->out, device, adapters, count);
    print_text(call->out, device, adapters, count);
    return PFX_SUCCESS;
}

static pfx_status run(const pfx_cli_call *call) {
    pfx_device *device;
    PFX_TRY(pfx_open(&call->open, &device));
    pfx_status status = describe(call, pfx_device_report(device));
    pfx_close(device);
    return status;
}

const pfx_cli_command pfx_cli_info = {
    .name = "info",
    .summary = "Show what the device offers, what Prefixa uses, and all adapters",
    .options = {{"json", NULL, "print JSON"}},
    .run = run,
};
