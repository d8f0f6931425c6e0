/* glslang and naga end the process when one of their allocations fails, and C can catch neither. So
 * the most that they could need is allocated, and given back untouched, just before they run. */
#ifndef PFX_BASE_HEADROOM_H
#define PFX_BASE_HEADROOM_H

#include "core/base/numbers.h"
#include "core/base/status.h"

#include <inttypes.h>
#include <stdlib.h>

static inline pfx_status pfx_need_headroom(uint64_t bytes, const char *label) {
    /* Volatile, or the optimiser would drop the pair of calls. */
    void *volatile memory = malloc((size_t)pfx_min(bytes, SIZE_MAX));
    if (!memory)
        return pfx_fail(PFX_ERROR_MEMORY,
                        "out of host memory: compiling the kernel \"%s\" may take %" PRIu64
                        " MiB; free some, or shorten the WGSL",
                        label, pfx_divide_up(bytes, 1 << 20));
    free(memory);
    return PFX_SUCCESS;
}

#endif
