/* How the size of a port follows the extents. */
#include "core/base/numbers.h"
#include "core/base/status.h"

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

static pfx_rows filled_in(pfx_rows rows) {
    if (rows.inner == 0)
        rows.inner = rows.width_stride = rows.inner_stride = 1;
    return rows;
}

bool pfx_rows_have_gaps(pfx_rows rows) {
    return rows.stride > (uint64_t)rows.width * filled_in(rows).inner;
}

/* How much of the array `count` elements reach into. */
static uint64_t span_of(pfx_rows rows, uint64_t count) {
    uint64_t block = (uint64_t)rows.length * rows.inner, last = count - 1;
    uint64_t held = pfx_min(last % block, (uint64_t)rows.width * rows.inner - 1);
    return add(multiply(last / block, rows.stride),
               held / rows.inner * rows.width_stride + held % rows.inner * rows.inner_stride + 1);
}

/* The reverse: the largest count that stays within `span`. */
static uint64_t count_within(pfx_rows rows, uint64_t span) {
    uint64_t block = (uint64_t)rows.length * rows.inner, rest = span % rows.stride;
    uint64_t held = rest / rows.width_stride * rows.inner +
                    pfx_min(pfx_divide_up(rest % rows.width_stride, rows.inner_stride), rows.inner);
    return add(multiply(span / rows.stride, block),
               held >= (uint64_t)rows.width * rows.inner ? block : held);
}

uint64_t pfx_port_bytes(const pfx_port *port, const uint64_t extents[PFX_MAX_EXTENTS]) {
    if (port->kind != PFX_PORT_ARRAY)
        return port->bytes;
    uint64_t elements = sum_extents(port, port->extents, extents);
    if (port->rows.length && elements)
        elements = span_of(filled_in(port->rows), elements);
    return multiply(elements, port->bytes);
}

uint64_t pfx_port_extent(const pfx_port *port, uint64_t bytes, uint32_t which,
                         const uint64_t extents[PFX_MAX_EXTENTS]) {
    uint64_t elements = bytes / port->bytes;
    if (port->rows.length)
        elements = count_within(filled_in(port->rows), elements);
    return elements - pfx_min(sum_extents(port, port->extents & ~(1U << which), extents), elements);
}
