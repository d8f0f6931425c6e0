/* Tells JavaScript how to write the core's structs, so that it knows no layout of its own, and
 * what each primitive declares. */
#include "answer.h"

#include <stdio.h>
#include <string.h>

#define FIELD(type, name, member, kind)                                                            \
    { name, offsetof(type, member), PFX_OPTION_##kind }

static const char *kind_name(uint32_t value) {
    static const char *const names[] = {[PFX_DEVICE_OTHER] = "other",
                                        [PFX_DEVICE_DISCRETE] = "discrete",
                                        [PFX_DEVICE_INTEGRATED] = "integrated",
                                        [PFX_DEVICE_SOFTWARE] = "software"};
    return value < COUNT(names) ? names[value] : NULL;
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

static const char *type_name(uint32_t value) {
    return value == PFX_DEFAULT_TYPE ? "default" : pfx_type_name((pfx_type)value);
}

static const char *op_name(uint32_t value) {
    return pfx_op_name((pfx_op)value);
}

#define NAMED(type, member, names)                                                                 \
    { #member, offsetof(type, member), PFX_OPTION_U32, names }

static const pfx_option monoid_fields[] = {
    NAMED(pfx_monoid_desc, type, type_name),     NAMED(pfx_monoid_desc, op, op_name),
    FIELD(pfx_monoid_desc, "wgsl", wgsl, TEXT),  NAMED(pfx_monoid_desc, in_type, type_name),
    NAMED(pfx_monoid_desc, out_type, type_name), {0}};

static const pfx_option collectives_fields[] = {
    NAMED(pfx_collectives_desc, type, type_name),
    NAMED(pfx_collectives_desc, op, op_name),
    FIELD(pfx_collectives_desc, "wgsl", wgsl, TEXT),
    FIELD(pfx_collectives_desc, "workgroup_size", workgroup_size, U32),
    FIELD(pfx_collectives_desc, "prefix", prefix, TEXT),
    {0}};

static const pfx_option range_fields[] = {FIELD(pfx_range, "buffer", buffer, U64),
                                          FIELD(pfx_range, "offset", offset, U64),
                                          FIELD(pfx_range, "size", size, U64),
                                          {0}};

/* The members of pfx_buffers that are not ranges. */
static const pfx_option buffers_fields[] = {
    FIELD(pfx_buffers, "first_index", first_index, U32),
    FIELD(pfx_buffers, "carries", carries, U32),
    FIELD(pfx_buffers, "dispatch_size", dispatch_size, U32),
    FIELD(pfx_buffers, "params_data", params_value.data, VALUE),
    FIELD(pfx_buffers, "params_size", params_value.size, U32),
    {0}};

static void say_names(const char *member, const char *(*name_of)(uint32_t)) {
    say("\"%s\":[", member);
    for (uint32_t i = 0; name_of && name_of(i); i++)
        say("\"%s\"", name_of(i));
    say("]");
}

static void say_struct(const char *name, size_t size, const pfx_option *fields) {
    static const char *const kinds[] = {
        [PFX_OPTION_BOOL] = "bool", [PFX_OPTION_U32] = "u32",     [PFX_OPTION_U64] = "u64",
        [PFX_OPTION_TEXT] = "text", [PFX_OPTION_VALUE] = "value", [PFX_OPTION_F64] = "f64"};
    say("\"%s\":{\"size\":%zu,\"fields\":[", name, size);
    for (const pfx_option *field = fields; field->name; field++) {
        say("{\"name\":\"%s\",\"offset\":%zu,\"kind\":\"%s\",\"isForPlans\":%s,\"role\":\"%s\"",
            field->name, field->offset, field->names ? "enum" : kinds[field->kind],
            boolean(field->is_for_plans), pfx_role_name(field->role));
        say_names("values", field->names);
        say("}");
    }
    say("]}");
}

static const char *primitive_name(uint32_t index) {
    return pfx_primitive_at(index) ? pfx_primitive_at(index)->name : NULL;
}

EXPORT(schema) const char *pfx_js_schema(void) {
    say("{");
    say_struct("target", sizeof(pfx_target), target_fields);
    say_struct("options", sizeof(pfx_options), options_fields);
    say_struct("collectives", sizeof(pfx_collectives_desc), collectives_fields);
    say_struct("monoid", sizeof(pfx_monoid_desc), monoid_fields);
    say_struct("range", sizeof(pfx_range), range_fields);
    say_struct("buffers", sizeof(pfx_buffers), buffers_fields);

    say("\"roles\":[");
    pfx_buffers buffers = {0};
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        say("{\"name\":\"%s\",\"offset\":%u}", pfx_role_name(role),
            ADDRESS(pfx_role_range(&buffers, role)) - ADDRESS(&buffers));
    say("]");

    /* As indices of 32-bit words in the module's memory. */
    const pfx_launch *launch = the_launch();
    say("\"launch\":{\"groups\":%u,\"immediates\":%u,\"offsetCount\":%u,\"offsets\":%u}",
        ADDRESS(launch->groups) / 4, ADDRESS(launch->immediates) / 4,
        ADDRESS(&launch->dynamic_offset_count) / 4, ADDRESS(launch->dynamic_offsets) / 4);
    say_names("features", pfx_feature_name);
    say_names("errors", code_name);
    say_names("primitives", primitive_name);
    return answer();
}

EXPORT(primitive) const char *pfx_js_primitive(const char *name) {
    const pfx_primitive *primitive =
        strcmp(name, "shader") == 0 ? pfx_shader_primitive() : pfx_find_primitive(name);
    if (!primitive) {
        pfx_status status = {PFX_ERROR_ARGUMENT};
        (void)snprintf(status.message, sizeof status.message, "there is no primitive called \"%s\"",
                       name);
        return failure(&status);
    }
    say("{\"pointer\":%u", ADDRESS(primitive));
    say_struct("desc", primitive->desc_size, primitive->options);
    say("\"extents\":[");
    for (const pfx_extent *extent = primitive->extents; extent->name; extent++)
        say("{\"name\":\"%s\",\"option\":\"%s\",\"role\":\"%s\"}", extent->name,
            extent->option ? extent->option : "", pfx_role_name(extent->read_from));
    say("],\"ports\":[");
    for (const pfx_port *port = primitive->ports; port->role; port++)
        say("{\"role\":\"%s\",\"optional\":%s,\"option\":\"%s\",\"values\":%u}",
            pfx_role_name(port->role), boolean(port->optional),
            port->when.option ? port->when.option : "", port->when.values);
    say("]");
    return answer();
}
