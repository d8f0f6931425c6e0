/* Any problem as a call on host arrays. */
#include "runtime/host/host.h"
#include "bench/bench.h"

static void give_table(void *member, const pfx_problem_array *array) {
    *(pfx_bytes *)member = (pfx_bytes){array->data, (size_t)pfx_array_bytes(array)};
}

static void give_array(void *member, const pfx_problem_array *array) {
    memcpy(member, (const void *)&array->data, sizeof array->data);
}

static pfx_status call_on_host(pfx_bench *bench, pfx_problem *problem) {
    const pfx_primitive *primitive = problem->row->primitive;
    pfx_arrays arrays = {0};
#define GIVE(name, member)                                                                         \
    _Generic(arrays.member, pfx_bytes                                                              \
             : give_table, default                                                                 \
             : give_array)((void *)&arrays.member, &problem->arrays[PFX_ROLE_##name]);
#define PASS_OVER(name, member)
    PFX_MARKED_ROLES(GIVE, PASS_OVER)

    for (const pfx_extent *extent = primitive->extents + 1; extent->name; extent++) {
        const pfx_problem_array *array = &problem->arrays[extent->measured_by];
        const pfx_port *port = primitive->ports;
        while (port->role && port->role != extent->measured_by)
            port++;
        if (array->element_bytes)
            *(size_t *)((char *)&arrays + extent->host_length) = (size_t)(array->room - port->more);
    }
    return pfx_call_on_host(
        bench->device, &(pfx_host_call){primitive, problem->desc, &arrays, (size_t)problem->count});
}

/* Some rows let an output take an input's memory, which a second call would then read. */
static pfx_status part_arrays(pfx_problem *problem) {
    pfx_problem_array *arrays = problem->arrays;
    for (pfx_role in = PFX_ROLE_IN; in < PFX_ROLE_END; in++) {
        for (pfx_role out = PFX_ROLE_IN; out < PFX_ROLE_END; out++) {
            if (arrays[in].written || !arrays[out].written || arrays[in].data != arrays[out].data)
                continue;
            uint64_t bytes = pfx_array_bytes(&arrays[in]);
            if (!(arrays[in].data = pfx_problem_memory(problem, bytes)))
                return PFX_NO_MEMORY;
            memcpy(arrays[in].data, arrays[out].data, (size_t)bytes);
        }
    }
    return PFX_SUCCESS;
}

pfx_status pfx_measure_host_call(pfx_bench *bench, pfx_problem *problem,
                                 pfx_measurement *measurement) {
    const pfx_bench_row *row = problem->row;
    if (!row->primitive || row->gpu_count || pfx_problem_sets(problem, "in_place") ||
        pfx_problem_sets(problem, "any_offset"))
        return pfx_fail(PFX_ERROR_UNSUPPORTED, "it is about buffers");
    PFX_TRY(pfx_pose_problem(problem));
    PFX_TRY(part_arrays(problem));
    return pfx_time_on_host(bench, problem, call_on_host, measurement);
}
