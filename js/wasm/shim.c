/* prefixa/core.h as JavaScript sees it. Structs go in through the tables of schema.c, and answers
 * come out as JSON. JavaScript passes 64-bit integers only as BigInts, which it would have to
 * allocate, so lengths go in as doubles. */
#include "answer.h"

#include <stdlib.h>

EXPORT(allocate) void *pfx_js_allocate(size_t bytes) {
    return calloc(1, bytes);
}

EXPORT(free) void pfx_js_free(void *memory) {
    free(memory);
}

/* ---- Targets, cores and source text ---- */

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

/* The text lasts until the next one is given. */
static const char *give_source(const char *wgsl, uint32_t workgroup_size) {
    static const char *last;
    pfx_free((char *)last);
    last = wgsl;
    say("{\"wgsl\":%u,\"workgroupSize\":%u", ADDRESS(wgsl), workgroup_size);
    return answer();
}

EXPORT(probe) const char *pfx_js_probe(pfx_target *target) {
    pfx_shader_desc probe = {0};
    TRY(pfx_compose_probe(for_tint(target), &probe));
    return give_source(probe.wgsl, probe.workgroup_size);
}

EXPORT(collectives)
const char *pfx_js_collectives(pfx_target *target, const pfx_collectives_desc *desc) {
    char *wgsl = NULL;
    TRY(pfx_compose_collectives(for_tint(target), desc, &wgsl));
    return give_source(wgsl, desc->workgroup_size);
}

static void say_buffers(const pfx_buffer_spec *specs, uint32_t count) {
    say("{\"buffers\":[");
    for (uint32_t i = 0; i < count; i++)
        say("{\"bytes\":%llu,\"contents\":%u}", specs[i].bytes, ADDRESS(specs[i].contents));
    say("]");
}

EXPORT(createCore) const char *pfx_js_create_core(pfx_target *target) {
    pfx_core *core = NULL;
    TRY(pfx_create_core(for_tint(target), &core));
    pfx_buffer_spec specs[PFX_DEVICE_BUFFERS];
    pfx_device_buffers(core, specs);
    say_buffers(specs, PFX_DEVICE_BUFFERS);
    say("\"pointer\":%u", ADDRESS(core));
    const char *json = answer();
    if (!json)
        pfx_destroy_core(core);
    return json;
}

EXPORT(destroyCore) void pfx_js_destroy_core(pfx_core *core) {
    pfx_destroy_core(core);
}

/* ---- Recipes ---- */

EXPORT(kernel) const char *pfx_js_kernel(const pfx_kernel *kernel) {
    static const char *const kinds[] = {[PFX_BINDING_READ] = "read",
                                        [PFX_BINDING_WRITE] = "write",
                                        [PFX_BINDING_UNIFORM] = "uniform",
                                        [PFX_BINDING_DYNAMIC_UNIFORM] = "dynamic"};
    say("{\"label\":%u,\"wgsl\":%u,\"immediateBytes\":%u,\"bindings\":[", ADDRESS(kernel->label),
        ADDRESS(kernel->wgsl), kernel->immediate_bytes);
    for (uint32_t i = 0; i < kernel->binding_count; i++)
        say("\"%s\"", kinds[kernel->bindings[i]]);
    say("]");
    return answer();
}

EXPORT(ports) const char *pfx_js_ports(const pfx_recipe *recipe) {
    say("{\"ports\":[");
    for (const pfx_port *port = recipe->ports; port < recipe->ports + PFX_ROLE_END; port++)
        if (port->kind != PFX_PORT_UNUSED)
            say("{\"pointer\":%u,\"role\":\"%s\",\"followsCount\":%s,\"isTable\":%s,"
                "\"written\":%s,\"optional\":%s}",
                ADDRESS(port), pfx_role_name(port->role), boolean(port->extents == 1),
                boolean(port->kind == PFX_PORT_TABLE), boolean(port->written),
                boolean(port->optional));
    say("]");
    return answer();
}

/* These two are for a port that follows only the count. */
EXPORT(portBytes) double pfx_js_port_bytes(const pfx_port *port, double count) {
    return (double)pfx_port_bytes(port, (uint64_t[PFX_MAX_EXTENTS]){(uint64_t)count});
}

EXPORT(portCount) double pfx_js_port_count(const pfx_port *port, double bytes) {
    return (double)pfx_port_extent(port, (uint64_t)bytes, 0, (uint64_t[PFX_MAX_EXTENTS]){0});
}

/* It leaves out what JavaScript may know already, or may not need: see `kernel` and `ports`. */
EXPORT(makeRecipe)
const char *pfx_js_make_recipe(pfx_core *core, const pfx_primitive *primitive, const void *desc) {
    pfx_recipe *recipe = NULL;
    TRY(pfx_make_recipe(core, primitive, desc, &recipe));
    say("{\"pointer\":%u,\"capacity\":%llu,\"largestCapacity\":%llu,\"scratchBytes\":%llu,"
        "\"kernels\":[",
        ADDRESS(recipe), recipe->capacities[0], recipe->largest[0], recipe->scratch_bytes);
    for (uint32_t i = 0; i < recipe->kernel_count; i++)
        say("[%llu,%u]", recipe->kernels[i]->id, ADDRESS(recipe->kernels[i]));
    say("]");
    const char *json = answer();
    if (!json)
        pfx_free_recipe(recipe);
    return json;
}

EXPORT(freeRecipe) void pfx_js_free_recipe(pfx_recipe *recipe) {
    pfx_free_recipe(recipe);
}

/* ---- Schedules and launches ---- */

static void say_binding(const char *member, const pfx_binding *binding) {
    static const char *const owners[] = {
        [PFX_OWNER_CALLER] = "caller", [PFX_OWNER_JOB] = "job", [PFX_OWNER_DEVICE] = "device"};
    say("%s{\"owner\":\"%s\",\"buffer\":%llu,\"offset\":%llu,\"size\":%llu}", member,
        owners[binding->owner], binding->range.buffer, binding->range.offset, binding->range.size);
}

static void say_dispatch(const pfx_recipe *recipe, const pfx_dispatch *dispatch) {
    say("{\"kernel\":%u,\"bindings\":[", dispatch->kernel);
    for (uint32_t i = 0; i < recipe->kernels[dispatch->kernel]->binding_count; i++)
        say_binding("", &dispatch->bindings[i]);
    say("]");
    if (dispatch->indirect)
        say_binding("\"indirect\":", &dispatch->arguments);
    say("}");
}

/* Narrows it to `only_count`, unless that is negative. */
EXPORT(makeSchedule)
const char *pfx_js_make_schedule(const pfx_recipe *recipe, const pfx_buffers *buffers,
                                 double only_count) {
    pfx_schedule *schedule = NULL;
    pfx_status status = pfx_make_schedule(recipe, buffers, &schedule);
    if (status.code == PFX_OK && only_count >= 0)
        status = pfx_narrow_schedule(schedule, (uint64_t)only_count);
    if (status.code != PFX_OK)
        pfx_free_schedule(schedule);
    TRY(status);
    say_buffers(schedule->buffers, schedule->buffer_count);
    if (schedule->alarm.range.size)
        say_binding("\"alarm\":", &schedule->alarm);
    say("\"pointer\":%u,\"maxCount\":%llu,\"dispatches\":[", ADDRESS(schedule),
        schedule->max_count);
    for (uint32_t i = 0; i < schedule->dispatch_count; i++)
        say_dispatch(recipe, &schedule->dispatches[i]);
    say("]");
    const char *json = answer();
    if (!json)
        pfx_free_schedule(schedule);
    return json;
}

EXPORT(loopLimit) const char *pfx_js_loop_limit(void) {
    pfx_status status = pfx_loop_limit_error();
    return failure(&status);
}

EXPORT(freeSchedule) void pfx_js_free_schedule(pfx_schedule *schedule) {
    pfx_free_schedule(schedule);
}

EXPORT(acceptsCount) bool pfx_js_accepts_count(const pfx_schedule *schedule, double count) {
    return pfx_check_count(schedule, (uint64_t)count).code == PFX_OK;
}

EXPORT(checkCount) const char *pfx_js_check_count(const pfx_schedule *schedule, double count) {
    TRY(pfx_check_count(schedule, (uint64_t)count));
    return "{}";
}

pfx_launch *the_launch(void) {
    static pfx_launch launch;
    return &launch;
}

EXPORT(launch) bool pfx_js_launch(const pfx_schedule *schedule, uint32_t dispatch, uint32_t count) {
    return pfx_make_launch(schedule, dispatch, count, the_launch());
}
