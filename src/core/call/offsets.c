/* Offsets on the host are checked before they travel, so that a fault in them can be named. */
#include "core/base/status.h"

#include <inttypes.h>
#include <prefixa/core.h>

pfx_status pfx_check_offsets_from(uint64_t first, const uint32_t *offsets, uint64_t segments,
                                  uint64_t count) {
    PFX_NEED(offsets);
    for (uint64_t i = 1; i <= segments; i++)
        if (offsets[i] < offsets[i - 1])
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "offset %" PRIu64 " is %" PRIu32 ", after %" PRIu32
                            "; offsets must not decrease",
                            first + i, offsets[i], offsets[i - 1]);
    if (offsets[segments] > count)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "the last offset is %" PRIu32 ", but there are only %" PRIu64 " elements",
                        offsets[segments], count);
    return PFX_SUCCESS;
}

pfx_status pfx_check_offsets(const uint32_t *offsets, uint64_t segments, uint64_t count) {
    return pfx_check_offsets_from(0, offsets, segments, count);
}
