/* A reduce by group is a stable sort by key, and then a reduce of segments. Dense groups of small
 * elements take tables.c instead. */
#include "blocks/marks/marks.h"
#include "primitives/group_reduce/tables.h"
#include "primitives/primitives.h"
#include "primitives/segmented_reduce/segmented_reduce.h"

/* Elements that the sort can carry go with their keys. For others it gives the indices, through
 * which the reduce then reads. */
static pfx_sort_values choose_values(const pfx_monoid *monoid) {
    uint32_t bytes = monoid->layout.in.bytes;
    if (monoid->uses_index)
        return PFX_INDICES;
    if (monoid->ignores_in)
        return PFX_NO_VALUES;
    return bytes == 4 ? PFX_VALUES_32 : bytes == 8 ? PFX_VALUES_64 : PFX_INDICES;
}

static void sort_any_keys(pfx_planner *planner, pfx_type key, pfx_grouping *sorted) {
    uint32_t key_bytes = pfx_type_bytes(key);
    pfx_size_port(planner, PFX_ROLE_KEYS_IN, key_bytes)->in_pairs = key_bytes == 8;
    pfx_size_port(planner, PFX_ROLE_KEYS_OUT, key_bytes);
    pfx_limit_by_scratch(planner, 2 * (key_bytes + (sorted->values == PFX_VALUES_64 ? 8 : 4)), 0);
    pfx_wiring sort = {.places = {[PFX_ROLE_IN] = PFX_AT(KEYS_IN),
                                  [PFX_ROLE_OUT] = PFX_NEW_SCRATCH,
                                  [PFX_ROLE_VALUES_IN] = sorted->values_in,
                                  [PFX_ROLE_VALUES_OUT] = sorted->values_out}};
    pfx_add_part(planner, &pfx_sort_declaration,
                 &(pfx_sort_desc){.key = key, .values = sorted->values}, &sort);
    sorted->keys = sort.places[PFX_ROLE_OUT];
    sorted->values_out = sort.places[PFX_ROLE_VALUES_OUT];
}

static void reduce_sorted(pfx_planner *planner, const pfx_group_reduce_desc *desc,
                          const pfx_grouping *sorted) {
    pfx_segmented_desc segments = {desc->type, desc->op, desc->wgsl, desc->in_type,
                                   .out_type = desc->out_type};
    pfx_wiring reduce = {{[PFX_ROLE_IN] = sorted->values_in.home ? sorted->values_out : PFX_AT(IN),
                          [PFX_ROLE_INDICES] = sorted->values_out,
                          [PFX_ROLE_OFFSETS] = sorted->offsets,
                          [PFX_ROLE_KEYS_IN] = sorted->keys,
                          [PFX_ROLE_OUT] = PFX_AT(OUT),
                          [PFX_ROLE_KEYS_OUT] = PFX_AT(KEYS_OUT),
                          [PFX_ROLE_COUNT_OUT] = PFX_AT(COUNT_OUT)},
                         .extents = {0, PFX_GROUPS_EXTENT}};
    if (!desc->groups) {
        segments.by = PFX_BY_KEYS;
        segments.key = desc->key;
    }
    pfx_add_part(planner,
                 sorted->values == PFX_INDICES ? &pfx_reduce_through_indices
                                               : &pfx_segmented_reduce_declaration,
                 &segments, &reduce);
}

static pfx_status plan_group_reduce(pfx_planner *planner, const void *descriptor) {
    const pfx_group_reduce_desc *desc = descriptor;
    const pfx_monoid *monoid = NULL;
    PFX_TRY(pfx_check_type(desc->key));
    PFX_TRY(pfx_plan_monoid(planner, PFX_MONOID_OF(desc), &monoid));
    pfx_sort_values values = choose_values(monoid);
    bool carries = values == PFX_VALUES_32 || values == PFX_VALUES_64;
    pfx_size_port(planner, PFX_ROLE_IN, monoid->layout.in.bytes)->in_pairs =
        values == PFX_VALUES_64;
    pfx_size_port(planner, PFX_ROLE_OUT, monoid->layout.out.bytes);

    pfx_grouping sorted = {.values = values,
                           .values_in = carries ? PFX_AT(IN) : PFX_AT(NONE),
                           .values_out = values ? PFX_NEW_SCRATCH : PFX_AT(NONE)};
    if (desc->groups) {
        pfx_group_keys keys;
        PFX_TRY(pfx_plan_group_keys(planner, &(pfx_group_desc){desc->groups, .key = desc->key},
                                    PFX_ROLE_KEYS_IN, &keys));
        pfx_heed_status(planner);
        if (carries && monoid->value_bytes <= PFX_MOST_TABLED_BYTES) {
            pfx_add_table_steps(planner, monoid, &keys, values);
            return PFX_SUCCESS;
        }
        sorted.offsets = PFX_NEW_SCRATCH;
        pfx_group_by_numbers(planner, &keys, &sorted);
    } else {
        sort_any_keys(planner, desc->key, &sorted);
    }
    reduce_sorted(planner, desc, &sorted);
    return PFX_SUCCESS;
}

static const pfx_extent extents[] = {
    PFX_COUNT_EXTENT, {"groups", .option = "groups"}, {.name = "buckets"}, {0}};

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(KEYS_IN)},
    {PFX_ARRAY_IN(IN)},
    {PFX_COUNTED_OUT(OUT), PFX_WHEN(groups, 0)},
    {PFX_PER_GROUP(OUT)},
    {PFX_COUNTED_OUT(KEYS_OUT), PFX_WHEN(groups, 0), .optional = true},
    {PFX_COUNT_OUT, PFX_WHEN(groups, 0)},
    {0},
};

#define OPTIONS(X)                                                                                 \
    PFX_MONOID_OPTIONS(X) X(key, .names = pfx_name_type) X(groups) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(group_reduce, pfx_group_reduce_desc, OPTIONS, extents, ports,
              .plan = plan_group_reduce);
