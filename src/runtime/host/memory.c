/* Finds the caller's memory for each role, and makes the copies of it that the core asks for. */
#include "runtime/host/host.h"

#include "core/base/numbers.h"

#include <stdlib.h>
#include <string.h>

static pfx_bytes sized(pfx_bytes table) {
    return table;
}

static pfx_bytes unsized(const void *data) {
    return (pfx_bytes){data, (size_t)pfx_min(PFX_ANY_SIZE, PTRDIFF_MAX)};
}

static void read_arguments(const pfx_host_call *call, const pfx_recipe *recipe, const char **data,
                           pfx_call_desc *given) {
    const pfx_arrays *arrays = call->arrays;
#define READ(name, member)                                                                         \
    [PFX_ROLE_##name] = _Generic(arrays->member, pfx_bytes                                         \
                                 : sized, default                                                  \
                                 : unsized)(arrays->member),
#define PASS_OVER(name, member)
    pfx_bytes roles[PFX_ROLE_END] = {PFX_MARKED_ROLES(READ, PASS_OVER)};
    for (const pfx_option *option = call->primitive->options; option->name; option++)
        if (option->role && !roles[option->role].data)
            roles[option->role] = (pfx_bytes){pfx_option_pointer(option, call->desc),
                                              recipe->ports[option->role].bytes};

    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        data[role] = roles[role].data;
        *pfx_role_range(&given->arrays, role) =
            (pfx_range){data[role] != NULL, (uintptr_t)data[role], roles[role].size};
    }
}

pfx_status pfx_find_host_memory(const pfx_core *core, const pfx_host_call *call,
                                const pfx_recipe *recipe, pfx_host_memory *memory) {
    pfx_call_desc given = {.known = UINT32_MAX, .extents = {call->count}};
    const pfx_extent *extents = call->primitive->extents;
    for (uint32_t i = 1; extents[i].name; i++)
        if (extents[i].measured_by)
            given.extents[i] =
                *(const size_t *)((const char *)call->arrays + extents[i].host_length);
    memset(memory->copies, 0, sizeof memory->copies);
    read_arguments(call, recipe, memory->data, &given);
    PFX_TRY(pfx_make_call(core, recipe, call->desc, &given, &memory->call));

    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_passage *passage = &memory->call.passages[role];
        if (passage->port.is_offsets && passage->bytes)
            PFX_TRY(pfx_check_offsets((const void *)memory->data[role],
                                      passage->bytes / sizeof(uint32_t) - 1,
                                      memory->call.most_offset));
    }
    return PFX_SUCCESS;
}

pfx_status pfx_copy_host_memory(pfx_host_memory *memory) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_passage *passage = &memory->call.passages[role];
        if (!passage->needs_copy && !passage->needs_backup)
            continue;
        memory->copies[role] = malloc(passage->bytes);
        if (!memory->copies[role])
            return PFX_NO_MEMORY;
        memcpy(memory->copies[role], memory->data[role], passage->bytes);
        if (passage->needs_copy)
            memory->data[role] = memory->copies[role];
    }
    return PFX_SUCCESS;
}

void pfx_release_host_memory(pfx_host_memory *memory, bool restore) {
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_passage *passage = &memory->call.passages[role];
        if (restore && passage->needs_backup && memory->copies[role])
            memcpy((void *)memory->data[role], memory->copies[role], passage->bytes);
        free(memory->copies[role]);
    }
}
