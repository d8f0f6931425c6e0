/* Finds, measures and checks the caller's memory for each role. */
#include "runtime/host/host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Only tables come with a size. */
static void read_arguments(const pfx_host_call *call, pfx_bytes *roles) {
    const pfx_arrays *arrays = call->arrays;
    roles[PFX_ROLE_IN].data = arrays->in;
    roles[PFX_ROLE_OUT].data = arrays->out;
    roles[PFX_ROLE_VALUES_IN].data = arrays->values_in;
    roles[PFX_ROLE_VALUES_OUT].data = arrays->values_out;
    roles[PFX_ROLE_TOTAL].data = arrays->total;
    roles[PFX_ROLE_EVENTS].data = arrays->events;
    roles[PFX_ROLE_DEPTHS].data = arrays->depths;
    roles[PFX_ROLE_CLOSES].data = arrays->closes;
    roles[PFX_ROLE_UNMATCHED].data = arrays->unmatched;
    roles[PFX_ROLE_FLAGS].data = arrays->flags;
    roles[PFX_ROLE_KEYS_IN].data = arrays->keys_in;
    roles[PFX_ROLE_KEYS_OUT].data = arrays->keys_out;
    roles[PFX_ROLE_OFFSETS].data = arrays->offsets;
    roles[PFX_ROLE_REJECTED].data = arrays->rejected;
    roles[PFX_ROLE_LENGTHS].data = arrays->lengths;
    roles[PFX_ROLE_COUNT_OUT].data = arrays->count_out;
    roles[PFX_ROLE_PARAMS] = arrays->params;
    roles[PFX_ROLE_EXTRA_0] = arrays->extra[0];
    roles[PFX_ROLE_EXTRA_1] = arrays->extra[1];

    for (const pfx_option *field = call->primitive->options; field->name; field++)
        if (field->kind == PFX_OPTION_VALUE)
            roles[PFX_ROLE_INITIAL].data =
                *(const void *const *)((const char *)call->desc + field->offset);
}

static pfx_status measure(const pfx_recipe *recipe, pfx_role role, const uint64_t *extents,
                          pfx_bytes *given) {
    const pfx_port *port = &recipe->ports[role];
    const char *name = pfx_role_name(role);
    uint64_t bytes = pfx_port_bytes(port, extents);
    if (port->written && (role == PFX_ROLE_EXTRA_0 || role == PFX_ROLE_EXTRA_1))
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "the WGSL may write '%s', which a call on host arrays does not bring back; "
                        "declare it var<storage, read>, or use a plan and GPU buffers",
                        name);

    if (!given->data) {
        given->size = 0;
        if (port->kind == PFX_PORT_UNUSED || port->optional ||
            (port->kind != PFX_PORT_TABLE && bytes == 0))
            return PFX_SUCCESS;
        return pfx_fail(PFX_ERROR_ARGUMENT, "this %s needs '%s', which is NULL",
                        recipe->primitive->name, name);
    }

    switch (port->kind) {
    case PFX_PORT_UNUSED:
        return pfx_fail(PFX_ERROR_ARGUMENT, "this %s has no use for '%s'; leave it NULL",
                        recipe->primitive->name, name);
    case PFX_PORT_ARRAY:
    case PFX_PORT_VALUE:
        if (bytes > PTRDIFF_MAX)
            return pfx_fail(PFX_ERROR_LIMIT, "'%s' cannot be in memory; the most is %zu elements",
                            name, (size_t)PTRDIFF_MAX / port->bytes);
        given->size = bytes;
        break;
    case PFX_PORT_TABLE:
        if (given->size < port->bytes)
            return pfx_fail(PFX_ERROR_ARGUMENT, "'%s' has %zu bytes, and needs at least %" PRIu32,
                            name, given->size, port->bytes);
        break;
    }
    return PFX_SUCCESS;
}

static bool overlap(pfx_bytes a, pfx_bytes b) {
    uintptr_t start_a = (uintptr_t)a.data, start_b = (uintptr_t)b.data;
    return a.size && b.size &&
           (start_a < start_b ? start_b - start_a < a.size : start_a - start_b < b.size);
}

static pfx_status check_output(const pfx_recipe *recipe, const pfx_bytes *roles, pfx_role output) {
    for (pfx_role other = PFX_ROLE_IN; other < PFX_ROLE_END; other++) {
        if (other == output || !overlap(roles[output], roles[other]))
            continue;
        const pfx_port *port = &recipe->ports[output], *other_port = &recipe->ports[other];
        if (other_port->written || roles[output].data != roles[other].data)
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "'%s' overlaps '%s'; an output must lie apart from the other arrays, "
                            "or start just where an input does",
                            pfx_role_name(output), pfx_role_name(other));
        /* Early pieces of the output would overwrite input that has not been read. */
        if (port->kind == PFX_PORT_ARRAY && other_port->kind == PFX_PORT_ARRAY &&
            port->bytes > other_port->bytes)
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "'%s' cannot be '%s', since its elements are larger; give it an array "
                            "of its own",
                            pfx_role_name(output), pfx_role_name(other));
    }
    return PFX_SUCCESS;
}

pfx_status pfx_find_host_memory(const pfx_host_call *call, const pfx_recipe *recipe,
                                pfx_host_memory *memory) {
    if (recipe->uses_index && call->count > UINT32_MAX)
        return pfx_fail(PFX_ERROR_LIMIT,
                        "this %s works with 32-bit indices, so the largest count is %" PRIu32,
                        recipe->primitive->name, UINT32_MAX);
    *memory = (pfx_host_memory){.extents = {call->count}};
    for (uint32_t i = 1; call->primitive->extents[i].name; i++) {
        const pfx_extent *extent = &call->primitive->extents[i];
        memory->extents[i] =
            recipe->ports[extent->measured_by].kind
                ? *(const size_t *)((const char *)call->arrays + extent->host_length)
                : recipe->capacities[i];
    }
    read_arguments(call, memory->roles);
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (role != PFX_ROLE_SCRATCH)
            PFX_TRY(measure(recipe, role, memory->extents, &memory->roles[role]));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (recipe->ports[role].written)
            PFX_TRY(check_output(recipe, memory->roles, role));
    return PFX_SUCCESS;
}

static bool gives_up_inputs(const pfx_host_call *call) {
    const pfx_option *field = pfx_find_option(call->primitive, "in_place");
    return field && *(const bool *)((const char *)call->desc + field->offset);
}

static bool lies_on_another(const pfx_bytes *roles, pfx_role role) {
    for (pfx_role other = PFX_ROLE_IN; other < PFX_ROLE_END; other++)
        if (other != role && overlap(roles[role], roles[other]))
            return true;
    return false;
}

pfx_status pfx_back_up_inputs(const pfx_host_call *call, const pfx_recipe *recipe,
                              pfx_host_memory *memory) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        if (!recipe->ports[role].written || !lies_on_another(memory->roles, role) ||
            gives_up_inputs(call))
            continue;
        pfx_bytes output = memory->roles[role];
        memory->backups[role] = malloc(output.size);
        if (!memory->backups[role])
            return PFX_NO_MEMORY;
        memcpy(memory->backups[role], output.data, output.size);
    }
    return PFX_SUCCESS;
}

void pfx_release_backups(pfx_host_memory *memory, bool restore) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        if (restore && memory->backups[role])
            memcpy((void *)memory->roles[role].data, memory->backups[role],
                   memory->roles[role].size);
        free(memory->backups[role]);
    }
}
