/* Plans the sample of WGSL on standard input, as whatever its functions make it. */
#include "runtime/runtime.h"

#include <stdio.h>
#include <string.h>

enum { THREADS = 64 };

static pfx_status plan_kernel(pfx_device *gpu, const char *wgsl, pfx_plan **plan) {
    char *collectives;
    PFX_TRY(pfx_collectives(gpu, &(pfx_collectives_desc){.workgroup_size = THREADS}, &collectives));
    pfx_arena arena = {0};
    pfx_shader_desc desc = {pfx_format(&arena, "%s%s", collectives, wgsl), THREADS};
    pfx_status status = pfx_plan_primitive(gpu, pfx_shader_primitive(), &desc, plan);
    pfx_arena_release(&arena);
    pfx_free(collectives);
    return status;
}

static pfx_status plan_sample(pfx_device *gpu, const char *wgsl, pfx_plan **plan) {
    if (strstr(wgsl, "@compute"))
        return plan_kernel(gpu, wgsl, plan);
    if (strstr(wgsl, "fn classify"))
        return pfx_plan_match(gpu, &(pfx_match_desc){.wgsl = wgsl, .capacity = 1}, plan);
    if (strstr(wgsl, "fn keep"))
        return pfx_plan_select(gpu, &(pfx_select_desc){.wgsl = wgsl, .capacity = 1}, plan);
    if (strstr(wgsl, "fn finish(owner"))
        return pfx_plan_expand(gpu, &(pfx_expand_desc){.wgsl = wgsl, .capacity = 1}, plan);
    if (!strstr(wgsl, "fn combine"))
        return pfx_plan_map(gpu, &(pfx_map_desc){.wgsl = wgsl, .capacity = 1}, plan);
    return pfx_plan_scan(gpu, &(pfx_scan_desc){.wgsl = wgsl, .capacity = 1}, plan);
}

int main(void) {
    static char wgsl[PFX_MAX_WGSL_BYTES];
    wgsl[fread(wgsl, 1, sizeof wgsl - 1, stdin)] = '\0';
    pfx_device *gpu;
    pfx_plan *plan = NULL;
    pfx_status status = pfx_open(NULL, &gpu);
    if (status.code == PFX_OK)
        status = plan_sample(gpu, wgsl, &plan);
    pfx_destroy_plan(plan);
    pfx_close(gpu);
    (void)fputs(status.message, stderr);
    return status.code != PFX_OK;
}
