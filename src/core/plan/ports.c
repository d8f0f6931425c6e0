/* How the size of a port follows the extents. */
#include "core/base/numbers.h"
#include "core/base/status.h"

#include <inttypes.h>
#include <prefixa/core.h>

#define COUNT_ROLE(name, member) +1 /* NOLINT(bugprone-macro-parentheses) */
_Static_assert(offsetof(pfx_buffers, first_index) == (0 PFX_ROLES(COUNT_ROLE)) * sizeof(pfx_range),
               "PFX_ROLES must name each range of pfx_buffers");

const char *pfx_role_name(pfx_role role) {
#define NAME(name, member) #member,
    static const char *const names[] = {"", PFX_ROLES(NAME)};
    return (size_t)role < PFX_COUNT(names) ? names[role] : NULL;
}

pfx_range *pfx_role_range(pfx_buffers *buffers, pfx_role role) {
#define OFFSET(name, member) offsetof(pfx_buffers, member),
    static const size_t offsets[] = {0, PFX_ROLES(OFFSET)};
    return role && (size_t)role < PFX_COUNT(offsets)
               ? (pfx_range *)((char *)buffers + offsets[role])
               : NULL;
}

static uint64_t multiply(uint64_t a, uint64_t b) {
    return b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

static uint64_t add(uint64_t a, uint64_t b) {
    return a + pfx_min(b, UINT64_MAX - a);
}

static uint64_t sum_extents(const pfx_port *port, uint32_t mask, const uint64_t *extents) {
    uint64_t sum = port->more;
    for (uint32_t i = 0; i < PFX_MAX_EXTENTS; i++)
        sum = add(sum, mask >> i & 1 ? extents[i] : 0);
    return sum;
}

uint64_t pfx_port_bytes(const pfx_port *port, const uint64_t extents[PFX_MAX_EXTENTS]) {
    if (port->kind != PFX_PORT_ARRAY)
        return port->bytes;
    pfx_rows rows = port->rows;
    uint64_t elements = sum_extents(port, port->extents, extents), last = elements - 1;
    if (rows.length && elements)
        elements = add(multiply(last / rows.length, rows.stride),
                       pfx_min(last % rows.length + 1, rows.width));
    return multiply(elements, port->bytes);
}

uint64_t pfx_port_extent(const pfx_port *port, uint64_t bytes, uint32_t which,
                         const uint64_t extents[PFX_MAX_EXTENTS]) {
    pfx_rows rows = port->rows;
    uint64_t elements = bytes / port->bytes;
    if (rows.length) {
        uint64_t rest = elements % rows.stride;
        elements = add(multiply(elements / rows.stride, rows.length),
                       rest >= rows.width ? rows.length : rest);
    }
    return elements - pfx_min(sum_extents(port, port->extents & ~(1U << which), extents), elements);
}

pfx_status pfx_check_offsets(const uint32_t *offsets, uint64_t segments, uint64_t count) {
    for (uint64_t i = 1; i <= segments; i++)
        if (offsets[i] < offsets[i - 1])
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "offset %" PRIu64 " is %" PRIu32 ", after %" PRIu32
                            "; offsets must not decrease",
                            i, offsets[i], offsets[i - 1]);
    if (offsets[segments] > count)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "the last offset is %" PRIu32 ", but there are only %" PRIu64 " elements",
                        offsets[segments], count);
    return PFX_SUCCESS;
}
