/* Plans the merge of two arrays, which is one dispatch and needs no scratch. */
#include "blocks/merging/merging.h"
#include "core/plan/declare.h"

static pfx_status check_values(const pfx_merge_desc *desc) {
    uint32_t bytes = desc->value_bytes;
    if (desc->indices && bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT, "ask for value_bytes or for indices, but not both");
    if ((bytes > 2 && bytes % 4 != 0) || bytes > PFX_MAX_ELEMENT_BYTES)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "value_bytes is %u, and must be 1, 2 or a multiple of 4 up to %d", bytes,
                        PFX_MAX_ELEMENT_BYTES);
    return PFX_SUCCESS;
}

static void add_keys(pfx_builder *kernel, const char *view, pfx_role role,
                     const pfx_merging *merging) {
    bool is_written = pfx_size_port(kernel->planner, role, merging->order.key_bytes)->written;
    pfx_access access = is_written ? PFX_WRITE : PFX_READ;
    pfx_add_view(kernel, view, pfx_merge_key_view(merging, access), access,
                 (pfx_place){.home = role});
}

static void add_values(pfx_builder *kernel, const char *view, pfx_role role, uint32_t bytes) {
    bool is_written = pfx_size_port(kernel->planner, role, bytes)->written;
    pfx_view_kind kind = is_written ? pfx_element_view(bytes) : PFX_VIEW_WORDS;
    pfx_add_view(kernel, view, pfx_has_port(kernel->planner, role) ? kind : PFX_VIEW_ABSENT,
                 is_written ? PFX_WRITE : PFX_READ, (pfx_place){.home = role});
}

static pfx_status plan_merge(pfx_planner *planner, const void *descriptor) {
    const pfx_merge_desc *desc = descriptor;
    pfx_merging merging = {.value_bytes = desc->indices ? 4 : desc->value_bytes};
    PFX_TRY(check_values(desc));
    PFX_TRY(pfx_plan_order(planner, desc->key, desc->wgsl, desc->descending, &merging.order));
    pfx_choose_merge_tile(planner, 0, &merging);
    /* The sum of the two lengths must fit 32 bits. */
    pfx_limit_extent(planner, 0, PFX_MAX_COUNT / 2);
    pfx_limit_extent(planner, 1, PFX_MAX_COUNT / 2);

    pfx_builder kernel;
    pfx_begin_merge_kernel(&kernel, planner, "merge::merge", &merging);
    pfx_define_flag(&kernel, "INDICES", desc->indices);
    pfx_define_flag(&kernel, "HAS_ONE_INPUT", false);
    add_keys(&kernel, "first", PFX_ROLE_IN, &merging);
    add_keys(&kernel, "second", PFX_ROLE_SECOND_IN, &merging);
    add_keys(&kernel, "output", PFX_ROLE_OUT, &merging);
    add_values(&kernel, "first_values", PFX_ROLE_VALUES_IN, merging.value_bytes);
    add_values(&kernel, "second_values", PFX_ROLE_SECOND_VALUES_IN, merging.value_bytes);
    add_values(&kernel, "values_out", PFX_ROLE_VALUES_OUT, merging.value_bytes);
    pfx_step step = pfx_end_kernel(&kernel);
    uint32_t groups = pfx_share_merge_tiles(planner, &step, &merging, 2);
    pfx_add_step(planner, &step, (pfx_grid){.max_groups = groups});
    return PFX_SUCCESS;
}

enum { SECOND = 1 << 1, BOTH = 1 | SECOND };

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN)},
    {PFX_ARRAY_ALONG(SECOND_IN, SECOND)},
    {PFX_ARRAY_ALONG(OUT, BOTH), .written = true},
    {PFX_ARRAY_IN(VALUES_IN), PFX_UNLESS(value_bytes, 0)},
    {PFX_ARRAY_ALONG(SECOND_VALUES_IN, SECOND), PFX_UNLESS(value_bytes, 0)},
    {PFX_ARRAY_ALONG(VALUES_OUT, BOTH), PFX_UNLESS(value_bytes, 0), .written = true},
    {PFX_ARRAY_ALONG(VALUES_OUT, BOTH), PFX_WHEN(indices, true), .written = true},
    {0},
};

#define OPTIONS(X)                                                                                 \
    PFX_ORDER_OPTIONS(X) X(value_bytes) X(indices) PFX_SECOND_CAPACITY_OPTION(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(merge, pfx_merge_desc, OPTIONS, pfx_two_arrays, ports, .plan = plan_merge);
