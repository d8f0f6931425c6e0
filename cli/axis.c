#include "axis.h"

#include <stdlib.h>
#include <string.h>

static pfx_status read_index(const char *text, size_t rank, size_t *index) {
    char *end;
    long long number = strtoll(text, &end, 10), axes = (long long)rank;
    if (end == text || *end)
        return pfx_fail(PFX_CLI_USAGE, "--axis takes a whole number, not '%s'", text);
    if (rank == 0)
        return pfx_fail(PFX_CLI_FAILED, "the input is a single element, and has no axis");
    if (number < -axes || number >= axes)
        return pfx_fail(PFX_CLI_FAILED,
                        "the input has %zu dimension%s, so --axis takes %lld to %lld, not %s", rank,
                        rank == 1 ? "" : "s", -axes, axes - 1, text);
    *index = (size_t)(number < 0 ? number + axes : number);
    return PFX_SUCCESS;
}

/* It saturates, since an empty array may claim any lengths beside its 0. */
static uint64_t times(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

pfx_status pfx_cli_find_axis(const pfx_cli_call *call, const pfx_cli_array *in,
                             pfx_cli_axis *axis) {
    const char *text = pfx_cli_given(call, "axis");
    *axis = (pfx_cli_axis){.lines = 1};
    if (!text)
        return PFX_SUCCESS;
    if (pfx_cli_given(call, "segments"))
        return pfx_fail(PFX_CLI_USAGE, "give either --axis or --segments, not both");
    axis->shape = in->shape;
    PFX_TRY(read_index(text, in->shape.rank, &axis->index));

    uint64_t outer = 1, length = in->shape.lengths[axis->index], inner = 1;
    for (size_t i = 0; i < axis->index; i++)
        outer = times(outer, in->shape.lengths[i]);
    for (size_t i = axis->index + 1; i < in->shape.rank; i++)
        inner = times(inner, in->shape.lengths[i]);
    uint64_t lines = times(outer, inner);
    axis->lines = (size_t)lines;
    if (lines == 0) {
        /* A descriptor reads an `inner` of 0 as 1, but no elements make no rows of one either. */
        axis->length = 1;
        return PFX_SUCCESS;
    }
    if (lines > UINT32_MAX || length > UINT32_MAX)
        return pfx_fail(PFX_CLI_FAILED, "--axis takes under 2^32 lines, of under 2^32 elements");
    axis->outer = (uint32_t)outer;
    axis->length = (uint32_t)length;
    axis->inner = (uint32_t)inner;
    return PFX_SUCCESS;
}

pfx_cli_shape pfx_cli_resized_shape(const pfx_cli_axis *axis, size_t width) {
    pfx_cli_shape shape = axis->shape;
    shape.lengths[axis->index] = width;
    return shape;
}

pfx_cli_shape pfx_cli_reduced_shape(const pfx_cli_axis *axis) {
    pfx_cli_shape shape = axis->shape;
    if (shape.is_known) {
        size_t *gone = &shape.lengths[axis->index];
        shape.rank--;
        memmove(gone, gone + 1, (shape.rank - axis->index) * sizeof *gone);
    }
    return shape;
}
