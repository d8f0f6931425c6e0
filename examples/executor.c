/* An executor over prefixa/core.h, for an imagined GPU API: it prints each command where an engine
 * would make the call. It takes a scan of three million numbers from the host and back.
 * docs/executors.md explains the steps. */
#include <prefixa/core.h>
#include <prefixa/scan.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 3000000 };

static void must(pfx_status status) {
    if (status.code != PFX_OK) {
        (void)fprintf(stderr, "%s\n", status.message);
        exit(1); /* NOLINT(concurrency-mt-unsafe) */
    }
}

static pfx_core *create_core(void) {
    const pfx_capabilities offered = {.features = PFX_FEATURE_IMMEDIATES,
                                      .limits = {.buffer_bytes = 1 << 28,
                                                 .binding_bytes = 1 << 27,
                                                 .workgroup_bytes = 16384,
                                                 .workgroup_threads = 256,
                                                 .workgroups = 65535,
                                                 .storage_bindings = 8},
                                      .offset_alignment = 256};
    pfx_target target = {.dialect = PFX_DIALECT_TINT};
    must(pfx_grant(&offered, &(pfx_options){0}, &target.granted));
    pfx_core *core = NULL;
    must(pfx_create_core(&target, &core));

    pfx_buffer_spec specs[PFX_DEVICE_BUFFERS];
    pfx_device_buffers(core, specs);
    for (int i = 0; i < PFX_DEVICE_BUFFERS; i++)
        printf("create device buffer %d of %" PRIu64 " bytes\n", i, specs[i].bytes);
    return core;
}

static void print_binding(uint32_t index, pfx_binding binding) {
    static const char *const owners[] = {
        [PFX_OWNER_CALLER] = "caller's", [PFX_OWNER_JOB] = "job", [PFX_OWNER_DEVICE] = "device"};
    printf("    binding %u: %s buffer %" PRIu64 ", %" PRIu64 " bytes from %" PRIu64 "\n", index,
           owners[binding.owner], binding.range.buffer, binding.range.size, binding.range.offset);
}

/* Gives the number of dispatches. */
static uint32_t record(const pfx_schedule *schedule, uint32_t count) {
    must(pfx_check_count(schedule, count));
    uint32_t recorded = 0;
    for (uint32_t i = 0; i < schedule->dispatch_count; i++) {
        pfx_launch launch;
        if (!pfx_make_launch(schedule, i, count, &launch))
            continue;
        const pfx_dispatch *dispatch = &schedule->dispatches[i];
        const pfx_kernel *kernel = schedule->recipe->kernels[dispatch->kernel];
        printf("  use pipeline %" PRIu64 ", with %u bytes of immediates and %u dynamic offsets\n",
               kernel->id, kernel->immediate_bytes, launch.dynamic_offset_count);
        for (uint32_t b = 0; b < kernel->binding_count; b++)
            print_binding(b, dispatch->bindings[b]);
        if (dispatch->indirect)
            printf("  dispatch indirectly, then a barrier\n");
        else
            printf("  dispatch %u x %u x %u, then a barrier\n", launch.groups[0], launch.groups[1],
                   launch.groups[2]);
        recorded++;
    }
    return recorded;
}

/* This executor knows each of the call's buffers by the number of its role. Gives how many bytes
 * came back. */
static uint64_t run_piece(const pfx_recipe *recipe, const pfx_call *call, uint64_t index) {
    pfx_call_piece piece;
    pfx_make_piece(call, index, &piece);
    printf("piece %" PRIu64 " of %u elements\n", index, piece.count);
    pfx_buffers buffers = {.first_index = piece.first_index, .carries = piece.carries};
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        pfx_move move = piece.moves[role];
        if (move.buffer)
            *pfx_role_range(&buffers, role) =
                (pfx_range){move.buffer, 0, call->passages[move.buffer].buffer_bytes};
        if (move.sent)
            printf("  send %" PRIu64 " bytes of '%s' from %" PRIu64 "\n", move.sent,
                   pfx_role_name(role), move.offset);
    }

    pfx_schedule *schedule = NULL;
    must(pfx_make_schedule(recipe, &buffers, &schedule));
    for (uint32_t i = 0; i < schedule->buffer_count; i++)
        printf("  create job buffer %u of %" PRIu64 " bytes\n", i, schedule->buffers[i].bytes);
    uint32_t dispatches = record(schedule, piece.count);
    pfx_free_schedule(schedule);

    uint64_t received = 0;
    for (pfx_role role = PFX_ROLE_IN; dispatches && role < PFX_ROLE_END; role++) {
        pfx_move move = piece.moves[role];
        if (move.received)
            printf("  receive %" PRIu64 " bytes of '%s' at %" PRIu64 "\n", move.received,
                   pfx_role_name(role), move.offset);
        received += move.received;
    }
    return received;
}

int main(void) {
    pfx_core *core = create_core();
    const pfx_primitive *scan = pfx_find_primitive("scan");
    pfx_scan_desc desc = {.type = PFX_F32, .capacity = 1};
    pfx_recipe *recipe = NULL;
    must(pfx_make_recipe(core, scan, &desc, &recipe));

    /* The input is the host's block of memory 1, and the output is block 2. */
    const pfx_call_desc arrays = {
        .arrays = {.in = {1, 0, COUNT * sizeof(float)}, .out = {2, 0, PFX_ANY_SIZE}}};
    pfx_call call;
    must(pfx_make_call(core, recipe, &desc, &arrays, &call));
    pfx_free_recipe(recipe);

    desc.capacity = call.capacities[0];
    must(pfx_make_recipe(core, scan, &desc, &recipe));
    for (uint32_t i = 0; i < recipe->kernel_count; i++)
        printf("compile pipeline %" PRIu64 ", \"%s\", from %zu bytes of WGSL\n",
               recipe->kernels[i]->id, recipe->kernels[i]->label, strlen(recipe->kernels[i]->wgsl));
    for (pfx_role role = PFX_ROLE_IN; role < PFX_ROLE_END; role++)
        if (call.passages[role].has_buffer)
            printf("create caller's buffer %u of %" PRIu64 " bytes, for '%s'\n", role,
                   call.passages[role].buffer_bytes, pfx_role_name(role));

    uint64_t received = 0;
    for (uint64_t i = 0; i < call.piece_count; i++)
        received += run_piece(recipe, &call, i);
    pfx_free_recipe(recipe);
    pfx_destroy_core(core);
    return received == COUNT * sizeof(float) ? 0 : 1;
}
