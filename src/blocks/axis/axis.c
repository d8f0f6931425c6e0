#include "blocks/axis/axis.h"

#include "core/plan/options.h"

#include <inttypes.h>

static const char *const in_strides[] = {"in_inner_stride", "in_length_stride", "in_outer_stride"};
static const char *const out_strides[] = {"out_inner_stride", "out_length_stride",
                                          "out_outer_stride"};

static uint64_t option(const pfx_planner *planner, const char *name) {
    return pfx_option_number(planner->primitive, name, planner->desc);
}

/* Each stride must step over all that the one inside it spans. */
static pfx_status read_strides(const pfx_planner *planner, const char *const names[3],
                               const pfx_axis *axis, pfx_strides *strides) {
    uint32_t *levels[] = {&strides->inner, &strides->length, &strides->outer};
    const uint32_t sizes[] = {axis->inner, pfx_max(axis->length, 1), 1};
    uint64_t span = 1, packed = 1;
    for (size_t i = 0; i < PFX_COUNT(levels); i++) {
        uint64_t given = option(planner, names[i]), stride = given ? given : packed;
        if (!axis->is_given && given)
            return pfx_fail(PFX_ERROR_ARGUMENT, "%s is for an axis; give its length", names[i]);
        if (!axis->is_given)
            continue;
        if (stride < span)
            return pfx_fail(PFX_ERROR_ARGUMENT,
                            "%s is %" PRIu64 ", so elements would overlap or be out of order; make "
                            "it at least %" PRIu64,
                            names[i], stride, span);
        if (stride > UINT32_MAX)
            return pfx_fail(PFX_ERROR_LIMIT, "%s would be %" PRIu64 "; the largest is %" PRIu32,
                            names[i], stride, UINT32_MAX);
        *levels[i] = stride;
        span += (sizes[i] - 1) * stride;
        packed = sizes[i] * stride;
    }
    return PFX_SUCCESS;
}

static pfx_status read_shape(pfx_planner *planner, pfx_axis *axis) {
    uint64_t outer = option(planner, "outer"), length = option(planner, "length"),
             inner = option(planner, "inner");
    *axis = (pfx_axis){.is_given = outer || length || inner};
    if (!axis->is_given)
        return PFX_SUCCESS;
    if (!outer && !length)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "inner is given without a length; for an empty axis, give outer too");
    inner = pfx_max(inner, 1);
    uint64_t size = (length ? length : outer) * inner;
    if (size > PFX_MAX_COUNT)
        return pfx_fail(PFX_ERROR_LIMIT, "%s * inner is %" PRIu64 "; the most is %" PRIu64,
                        length ? "length" : "outer", size, PFX_MAX_COUNT);
    axis->length = length;
    axis->inner = inner;
    axis->empty_lines = length ? 0 : size;
    if (!planner->wiring && (!length || !option(planner, "capacity")))
        pfx_fix_extent(planner, 0, length ? outer * size : 0);
    return PFX_SUCCESS;
}

pfx_status pfx_plan_axis(pfx_planner *planner, pfx_axis *axis) {
    PFX_TRY(read_shape(planner, axis));
    if (axis->is_given)
        pfx_keep_whole(planner);
    PFX_TRY(read_strides(planner, in_strides, axis, &axis->in));
    return read_strides(planner, out_strides, axis, &axis->out);
}

pfx_port *pfx_size_strided(pfx_planner *planner, pfx_role role, uint32_t bytes,
                           const pfx_axis *axis, pfx_strides strides) {
    pfx_rows rows = {axis->length, axis->length,   strides.outer,
                     axis->inner,  strides.length, strides.inner};
    return pfx_size_rows(planner, role, bytes,
                         rows.length && pfx_rows_have_gaps(rows) ? rows : (pfx_rows){0}, 0);
}

pfx_port *pfx_size_lines(pfx_planner *planner, pfx_role role, uint32_t bytes, const pfx_axis *axis,
                         uint32_t width) {
    pfx_rows rows = {axis->length, width, width * axis->inner, axis->inner, axis->inner, 1};
    return pfx_size_rows(planner, role, bytes, width < rows.length ? rows : (pfx_rows){0},
                         axis->empty_lines * width);
}

uint64_t pfx_count_lines(const pfx_axis *axis, uint64_t count) {
    uint64_t block = (uint64_t)axis->length * axis->inner;
    return block ? count / block * axis->inner + pfx_min(count % block, axis->inner)
                 : axis->empty_lines;
}
