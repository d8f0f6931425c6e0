/* The planner as JavaScript sees it, so that no struct's layout is known on that side.
 *
 * Structs go in through tables of pfx_option, and answers come out as JSON. */
#include "answer.h"
#include "blocks/monoid/monoid.h"

#include <stdlib.h>

#define FIELD(type, name, member, kind)                                                            \
    { name, offsetof(type, member), PFX_OPTION_##kind }

static void add_names(pfx_text *json, const char *(*name_of)(uint32_t)) {
    pfx_text_add(json, "[");
    for (uint32_t i = 0; name_of && name_of(i); i++)
        pfx_text_printf(json, "%s\"%s\"", comma(json), name_of(i));
    pfx_text_add(json, "]");
}

/* ---- Structs ---- */

static const char *kind_name(uint32_t value) {
    static const char *const names[] = {[PFX_DEVICE_OTHER] = "other",
                                        [PFX_DEVICE_DISCRETE] = "discrete",
                                        [PFX_DEVICE_INTEGRATED] = "integrated",
                                        [PFX_DEVICE_SOFTWARE] = "software"};
    return value < PFX_COUNT(names) ? names[value] : NULL;
}

static const pfx_option target_fields[] = {
    {"kind", offsetof(pfx_target, kind), PFX_OPTION_U32, kind_name},
    FIELD(pfx_target, "vendor", vendor, U32),
    FIELD(pfx_target, "tuning", tuning, TEXT),
    FIELD(pfx_target, "features", granted.features, U32),
    FIELD(pfx_target, "buffer_bytes", granted.limits.buffer_bytes, U64),
    FIELD(pfx_target, "binding_bytes", granted.limits.binding_bytes, U64),
    FIELD(pfx_target, "workgroup_bytes", granted.limits.workgroup_bytes, U32),
    FIELD(pfx_target, "workgroup_threads", granted.limits.workgroup_threads, U32),
    FIELD(pfx_target, "workgroups", granted.limits.workgroups, U32),
    FIELD(pfx_target, "storage_bindings", granted.limits.storage_bindings, U32),
    FIELD(pfx_target, "offset_alignment", granted.offset_alignment, U32),
    FIELD(pfx_target, "subgroup_min", granted.subgroup_min, U32),
    FIELD(pfx_target, "subgroup_max", granted.subgroup_max, U32),
    {0}};

static const pfx_option options_fields[] = {FIELD(pfx_options, "require", require, U32),
                                            FIELD(pfx_options, "disable", disable, U32),
                                            FIELD(pfx_options, "min_limits", min_limits, BOOL),
                                            {0}};

static const pfx_option collectives_fields[] = {
    {"type", offsetof(pfx_collectives_desc, type), PFX_OPTION_U32, pfx_name_type},
    {"op", offsetof(pfx_collectives_desc, op), PFX_OPTION_U32, pfx_name_op},
    FIELD(pfx_collectives_desc, "wgsl", wgsl, TEXT),
    FIELD(pfx_collectives_desc, "workgroup_size", workgroup_size, U32),
    FIELD(pfx_collectives_desc, "prefix", prefix, TEXT),
    {0}};

static const pfx_option range_fields[] = {FIELD(pfx_range, "buffer", buffer, U64),
                                          FIELD(pfx_range, "offset", offset, U64),
                                          FIELD(pfx_range, "size", size, U64),
                                          {0}};

/* The members of pfx_buffers that are not ranges. */
static const pfx_option buffers_fields[] = {FIELD(pfx_buffers, "first_index", first_index, U32),
                                            FIELD(pfx_buffers, "carries", carries, U32),
                                            {0}};

static void add_struct(pfx_text *json, const char *name, size_t size, const pfx_option *fields) {
    static const char *const kinds[] = {[PFX_OPTION_BOOL] = "bool",
                                        [PFX_OPTION_U32] = "u32",
                                        [PFX_OPTION_U64] = "u64",
                                        [PFX_OPTION_TEXT] = "text",
                                        [PFX_OPTION_VALUE] = "value"};
    pfx_text_printf(json, "\"%s\":{\"size\":%zu,\"fields\":[", name, size);
    for (const pfx_option *field = fields; field->name; field++) {
        pfx_text_printf(
            json, "%s{\"name\":\"%s\",\"offset\":%zu,\"kind\":\"%s\",\"values\":", comma(json),
            field->name, field->offset, field->names ? "enum" : kinds[field->kind]);
        add_names(json, field->names);
        pfx_text_add(json, "}");
    }
    pfx_text_add(json, "]},");
}

static pfx_launch *the_launch(void) {
    static pfx_launch launch;
    return &launch;
}

EXPORT(schema) const char *pfx_js_schema(void) {
    pfx_text *json = begin_answer();
    pfx_text_add(json, "{");
    add_struct(json, "target", sizeof(pfx_target), target_fields);
    add_struct(json, "options", sizeof(pfx_options), options_fields);
    add_struct(json, "collectives", sizeof(pfx_collectives_desc), collectives_fields);
    add_struct(json, "range", sizeof(pfx_range), range_fields);
    add_struct(json, "buffers", sizeof(pfx_buffers), buffers_fields);

    pfx_text_add(json, "\"roles\":[");
    pfx_buffers buffers = {0};
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++)
        pfx_text_printf(json, "%s{\"name\":\"%s\",\"offset\":%u}", comma(json), pfx_role_name(role),
                        ADDRESS(pfx_role_range(&buffers, role)) - ADDRESS(&buffers));

    /* As indices of 32-bit words in the module's memory. */
    const pfx_launch *launch = the_launch();
    pfx_text_printf(
        json, "],\"launch\":{\"groups\":%u,\"immediates\":%u,\"offsetCount\":%u,\"offsets\":%u}",
        ADDRESS(launch->groups) / 4, ADDRESS(launch->immediates) / 4,
        ADDRESS(&launch->dynamic_offset_count) / 4, ADDRESS(launch->dynamic_offsets) / 4);
    pfx_text_add(json, ",\"features\":");
    add_names(json, pfx_feature_name);
    pfx_text_add(json, ",\"errors\":");
    add_names(json, code_name);
    return end_answer(json, "}");
}

EXPORT(primitive) const char *pfx_js_primitive(const char *name) {
    const pfx_primitive *primitive =
        strcmp(name, "shader") == 0 ? pfx_shader_primitive() : pfx_find_primitive(name);
    if (!primitive)
        return failure(pfx_fail(PFX_ERROR_ARGUMENT, "there is no primitive called \"%s\"", name));
    pfx_text *json = begin_answer();
    pfx_text_add(json, "{");
    add_struct(json, "desc", primitive->desc_size, primitive->options);
    pfx_text_printf(json, "\"pointer\":%u", ADDRESS(primitive));
    return end_answer(json, "}");
}

EXPORT(allocate) void *pfx_js_allocate(size_t bytes) {
    return calloc(1, bytes);
}

EXPORT(free) void pfx_js_free(void *memory) {
    free(memory);
}

/* ---- Targets and source text ---- */

static const pfx_target *for_tint(pfx_target *target) {
    target->dialect = PFX_DIALECT_TINT;
    return target;
}

/* The target's capabilities go in as offered and come out as granted. */
EXPORT(grant) const char *pfx_js_grant(pfx_target *target, const pfx_options *options) {
    pfx_capabilities offered = target->granted;
    TRY(pfx_grant(&offered, options, &target->granted));
    return "{}";
}

EXPORT(probe) const char *pfx_js_probe(pfx_target *target) {
    pfx_text *json = begin_answer();
    pfx_shader_desc probe = {0};
    TRY(pfx_compose_probe(for_tint(target), &probe));
    pfx_text_printf(json, "{\"wgsl\":%u,\"workgroupSize\":%u",
                    ADDRESS(pfx_arena_string(json->arena, probe.wgsl)), probe.workgroup_size);
    pfx_free((char *)probe.wgsl);
    return end_answer(json, "}");
}

EXPORT(collectives)
const char *pfx_js_collectives(pfx_target *target, const pfx_collectives_desc *desc) {
    pfx_text *json = begin_answer();
    char *wgsl = NULL;
    TRY(pfx_compose_collectives(for_tint(target), desc, &wgsl));
    pfx_text_printf(json, "{\"wgsl\":%u", ADDRESS(pfx_arena_string(json->arena, wgsl)));
    pfx_free(wgsl);
    return end_answer(json, "}");
}

/* ---- Recipes ---- */

static const char *boolean(bool value) {
    return value ? "true" : "false";
}

static void add_kernel(pfx_text *json, const pfx_kernel *kernel) {
    static const char *const kinds[] = {[PFX_BINDING_READ] = "read",
                                        [PFX_BINDING_WRITE] = "write",
                                        [PFX_BINDING_UNIFORM] = "uniform",
                                        [PFX_BINDING_DYNAMIC_UNIFORM] = "dynamic"};
    pfx_text_printf(json, "%s{\"label\":%u,\"wgsl\":%u,\"immediateBytes\":%u,\"bindings\":[",
                    comma(json), ADDRESS(kernel->label), ADDRESS(kernel->wgsl),
                    kernel->immediate_bytes);
    for (uint32_t i = 0; i < kernel->binding_count; i++)
        pfx_text_printf(json, "%s\"%s\"", comma(json), kinds[kernel->bindings[i]]);
    pfx_text_add(json, "]}");
}

static void add_port(pfx_text *json, pfx_role role, const pfx_port *port) {
    static const char *const kinds[] = {
        [PFX_PORT_ARRAY] = "array", [PFX_PORT_VALUE] = "value", [PFX_PORT_TABLE] = "table"};
    static const char *const fills[] = {
        [PFX_FILL_ALL] = "all", [PFX_FILL_COUNTED] = "counted", [PFX_FILL_UNCOUNTED] = "uncounted"};
    if (port->kind != PFX_PORT_UNUSED)
        pfx_text_printf(json,
                        "%s{\"pointer\":%u,\"role\":\"%s\",\"kind\":\"%s\",\"bytes\":%u,"
                        "\"written\":%s,\"fill\":\"%s\",\"hasRows\":%s,\"hasGaps\":%s}",
                        comma(json), ADDRESS(port), pfx_role_name(role),
                        port->extents == 2 ? "segments" : kinds[port->kind], port->bytes,
                        boolean(port->written), fills[port->fill], boolean(port->rows.length),
                        boolean(pfx_rows_have_gaps(port->rows)));
}

EXPORT(portBytes) double pfx_js_port_bytes(const pfx_port *port, double count, double segments) {
    return (double)pfx_port_bytes(port,
                                  (uint64_t[PFX_MAX_EXTENTS]){(uint64_t)count, (uint64_t)segments});
}

EXPORT(portCount) double pfx_js_port_count(const pfx_port *port, double bytes) {
    return (double)pfx_port_extent(port, (uint64_t)bytes, 0, (uint64_t[PFX_MAX_EXTENTS]){0});
}

EXPORT(makeRecipe)
const char *pfx_js_make_recipe(pfx_target *target, const pfx_primitive *primitive,
                               const void *desc) {
    pfx_recipe *recipe = NULL;
    pfx_core *core = NULL;
    TRY(pfx_create_core(for_tint(target), &core));
    pfx_status status = pfx_make_recipe(core, primitive, desc, &recipe);
    uint32_t piece = core->tuning.host_piece;
    pfx_destroy_core(core);
    TRY(status);
    pfx_text *json = begin_answer();
    pfx_text_printf(json,
                    "{\"pointer\":%u,\"capacity\":%llu,\"largestCapacity\":%llu,"
                    "\"scratchBytes\":%llu,\"usesIndex\":%s,\"hostPiece\":%u,\"ports\":[",
                    ADDRESS(recipe), recipe->capacities[0], recipe->largest[0],
                    recipe->scratch_bytes, boolean(recipe->uses_index), piece);
    for (pfx_role role = PFX_ROLE_NONE + 1; role < PFX_ROLE_END; role++)
        add_port(json, role, &recipe->ports[role]);
    pfx_text_add(json, "],\"kernels\":[");
    for (uint32_t i = 0; i < recipe->kernel_count; i++)
        add_kernel(json, recipe->kernels[i]);
    const char *answer = end_answer(json, "]}");
    if (!answer)
        pfx_free_recipe(recipe);
    return answer;
}

EXPORT(freeRecipe) void pfx_js_free_recipe(pfx_recipe *recipe) {
    pfx_free_recipe(recipe);
}

/* ---- Schedules and launches ---- */

static void add_buffers(pfx_text *json, const pfx_buffer_spec *specs, uint32_t count) {
    pfx_text_add(json, "{\"buffers\":[");
    for (uint32_t i = 0; i < count; i++)
        pfx_text_printf(json, "%s{\"bytes\":%llu,\"contents\":%u}", comma(json), specs[i].bytes,
                        ADDRESS(specs[i].contents));
    pfx_text_add(json, "]");
}

EXPORT(deviceBuffers) const char *pfx_js_device_buffers(void) {
    pfx_text *json = begin_answer();
    pfx_buffer_spec specs[PFX_DEVICE_BUFFERS];
    static pfx_core *core;
    if (!core)
        TRY(pfx_create_core(&(pfx_target){.granted.offset_alignment = PFX_ALIGNMENT}, &core));
    pfx_device_buffers(core, specs);
    add_buffers(json, specs, PFX_DEVICE_BUFFERS);
    return end_answer(json, "}");
}

static void add_binding(pfx_text *json, const char *before, const pfx_binding *binding) {
    static const char *const owners[] = {
        [PFX_OWNER_CALLER] = "caller", [PFX_OWNER_JOB] = "job", [PFX_OWNER_DEVICE] = "device"};
    pfx_text_printf(json, "%s{\"owner\":\"%s\",\"buffer\":%llu,\"offset\":%llu,\"size\":%llu}",
                    before, owners[binding->owner], binding->range.buffer, binding->range.offset,
                    binding->range.size);
}

static void add_dispatch(pfx_text *json, const pfx_recipe *recipe, const pfx_dispatch *dispatch) {
    pfx_text_printf(json, "%s{\"kernel\":%u,\"bindings\":[", comma(json), dispatch->kernel);
    for (uint32_t i = 0; i < recipe->kernels[dispatch->kernel]->binding_count; i++)
        add_binding(json, comma(json), &dispatch->bindings[i]);
    pfx_text_add(json, "]");
    if (dispatch->indirect)
        add_binding(json, ",\"indirect\":", &dispatch->arguments);
    pfx_text_add(json, "}");
}

EXPORT(makeSchedule)
const char *pfx_js_make_schedule(const pfx_recipe *recipe, const pfx_buffers *buffers) {
    pfx_schedule *schedule = NULL;
    TRY(pfx_make_schedule(recipe, buffers, &schedule));
    pfx_text *json = begin_answer();
    add_buffers(json, schedule->buffers, schedule->buffer_count);
    if (schedule->alarm.range.size)
        add_binding(json, ",\"alarm\":", &schedule->alarm);
    pfx_text_printf(json, ",\"pointer\":%u,\"maxCount\":%llu,\"dispatches\":[", ADDRESS(schedule),
                    schedule->max_count);
    for (uint32_t i = 0; i < schedule->dispatch_count; i++)
        add_dispatch(json, recipe, &schedule->dispatches[i]);
    const char *answer = end_answer(json, "]}");
    if (!answer)
        pfx_free_schedule(schedule);
    return answer;
}

EXPORT(loopLimit) const char *pfx_js_loop_limit(void) {
    return failure(pfx_loop_limit_error());
}

EXPORT(freeSchedule) void pfx_js_free_schedule(pfx_schedule *schedule) {
    pfx_free_schedule(schedule);
}

/* JavaScript passes 64-bit integers only as BigInts, which it would have to allocate. */
EXPORT(acceptsCount) bool pfx_js_accepts_count(const pfx_schedule *schedule, double count) {
    return pfx_check_count(schedule, (uint64_t)count).code == PFX_OK;
}

EXPORT(checkCount) const char *pfx_js_check_count(const pfx_schedule *schedule, double count) {
    TRY(pfx_check_count(schedule, (uint64_t)count));
    return "{}";
}

EXPORT(launch) bool pfx_js_launch(const pfx_schedule *schedule, uint32_t dispatch, uint32_t count) {
    return pfx_make_launch(schedule, dispatch, count, the_launch());
}
