/* Runs the plans of plans.txt from kernels that were compiled when the program was built. */
#include "prefixa_kernels.h"

#include <prefixa/errors.h>
#include <prefixa/prefixa.h>

#include <stdio.h>

/* The same as divisor.wgsl, but for comments and spacing. */
static const char divisor[] = "alias T = u32;"
                              "fn identity() -> T { return 0u; }"
                              "fn combine(left: T, right: T) -> T {"
                              "    var pair = vec2u(left, right);"
                              "    while pair.y != 0u { pair = vec2u(pair.y, pair.x % pair.y); }"
                              "    return pair.x;"
                              "}";

static pfx_status work(pfx_device *gpu) {
    const uint32_t sizes[] = {36, 60, 24, 48};
    uint32_t starts[4], largest, unit;
    PFX_TRY(pfx_scan(gpu, &(pfx_scan_desc){.exclusive = true}, sizes, starts, 4));
    PFX_TRY(pfx_reduce(gpu, &(pfx_reduce_desc){.op = PFX_MAX}, sizes, &largest, 4));
    PFX_TRY(pfx_reduce(gpu, &(pfx_reduce_desc){.wgsl = divisor}, sizes, &unit, 4));
    printf("%u %u %u\n", starts[3], largest, unit); /* 120 60 12 */
    return PFX_SUCCESS;
}

int main(void) {
    pfx_device *gpu = NULL;
    pfx_status status = pfx_open(&(pfx_open_desc){.options.baked = prefixa_kernels}, &gpu);
    if (status.code == PFX_OK)
        status = work(gpu);
    pfx_close(gpu);
    if (status.code != PFX_OK)
        fprintf(stderr, "%s\n", status.message);
    return status.code != PFX_OK;
}
