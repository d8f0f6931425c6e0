/* A group is a sort by as many bits as the groups' numbers have, and then the offsets. Few groups
 * take counting_sort.c instead. */
#include "primitives/group/group.h"

#include "blocks/elements/function.h"
#include "core/wgsl/types.h"
#include "primitives/primitives.h"
#include "primitives/sort/sort.h"

enum { THREADS = 128, ITEMS = 8 };

static const pfx_function_form key_form = {"key", "u32", "fn key(x: In, index: u32) -> u32"};

pfx_status pfx_plan_group_keys(pfx_planner *planner, const pfx_group_desc *desc, pfx_role role,
                               pfx_group_keys *keys) {
    PFX_TRY(pfx_check_groups(desc->groups));
    PFX_TRY(pfx_check_type(desc->key));
    *keys = (pfx_group_keys){desc->groups, role, .bytes = pfx_type_bytes(desc->key)};
    if (desc->wgsl) {
        const pfx_element_function *function = NULL;
        PFX_TRY(pfx_plan_element_function(planner, &key_form, desc->wgsl, desc->key, &function));
        keys->code = &function->code;
        keys->bytes = function->in.bytes;
    } else if (pfx_type_infinity(desc->key)) {
        return pfx_fail(PFX_ERROR_ARGUMENT, "the keys are %s, but those of %u groups are integers",
                        pfx_type_name(desc->key), desc->groups);
    } else {
        keys->is_signed = pfx_type_is_signed(desc->key);
    }
    pfx_size_port(planner, role, keys->bytes);
    pfx_limit_extent(planner, PFX_GROUPS_EXTENT, pfx_max_view_bytes(planner) / 4 - 1);
    return PFX_SUCCESS;
}

void pfx_add_group_keys(pfx_builder *kernel, const pfx_group_keys *keys) {
    pfx_define(kernel, "IN_BITS", 8 * keys->bytes);
    pfx_define_flag(kernel, "BY_FUNCTION", keys->code);
    pfx_define_flag(kernel, "SIGNED", keys->is_signed);
    if (keys->code)
        pfx_add_user_code(kernel, keys->code);
    pfx_add_view(kernel, "input", PFX_VIEW_WORDS, PFX_READ, (pfx_place){.home = keys->role});
}

pfx_place pfx_find_word_keys(pfx_planner *planner, const pfx_group_keys *keys) {
    if (keys->bytes == 4 && !keys->code)
        return (pfx_place){.home = keys->role};
    pfx_place numbers = pfx_reserve_per_element(planner, 4);
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "group::number", "group numbers", THREADS);
    pfx_define(&kernel, "ITEMS", ITEMS);
    pfx_add_group_keys(&kernel, keys);
    pfx_add_view(&kernel, "numbers", PFX_VIEW_WORDS, PFX_WRITE, numbers);
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_add_step(planner, &step, (pfx_grid){.per_group = THREADS * ITEMS});
    return numbers;
}

void pfx_add_grouping(pfx_planner *planner, pfx_grouping *g) {
    pfx_wiring sort = {.places = {[PFX_ROLE_IN] = g->keys,
                                  [PFX_ROLE_OUT] = PFX_NEW_SCRATCH,
                                  [PFX_ROLE_VALUES_IN] = g->values_in,
                                  [PFX_ROLE_VALUES_OUT] = g->values_out},
                       .extents = {0, g->extent}};
    pfx_add_part(
        planner, g->is_bounded ? &pfx_sort_below_bound : &pfx_sort_declaration,
        &(pfx_sort_desc){.values = g->values, .begin_bit = g->begin_bit, .end_bit = g->end_bit},
        &sort);
    g->keys = sort.places[PFX_ROLE_OUT];
    g->values_out = sort.places[PFX_ROLE_VALUES_OUT];

    pfx_wiring offsets = {{[PFX_ROLE_IN] = g->keys, [PFX_ROLE_OFFSETS_OUT] = g->offsets},
                          .extents = {0, g->extent}};
    pfx_group_offsets_desc range = {pfx_extent_capacity(planner, g->extent),
                                    .begin_bit = g->begin_bit,
                                    .end_bit = g->is_bounded ? 0 : g->end_bit};
    pfx_add_part(planner, &pfx_group_offsets_declaration, &range, &offsets);
    g->offsets = offsets.places[PFX_ROLE_OFFSETS_OUT];
}

void pfx_group_by_numbers(pfx_planner *planner, const pfx_group_keys *keys, pfx_grouping *g) {
    pfx_limit_by_scratch(planner, g->values == PFX_VALUES_64 ? 28 : 20, 4ULL * keys->groups);
    g->keys = pfx_find_word_keys(planner, keys);
    g->is_bounded = true;
    g->begin_bit = 0;
    g->end_bit = pfx_log2(keys->groups) + 1;
    g->extent = PFX_GROUPS_EXTENT;
    pfx_add_grouping(planner, g);
}

static pfx_status plan_group(pfx_planner *planner, const void *desc) {
    pfx_group_keys keys;
    PFX_TRY(pfx_plan_group_keys(planner, desc, PFX_ROLE_IN, &keys));
    if (keys.groups <= planner->tuning->group_few)
        pfx_add_counting_sort(planner, &keys);
    else
        pfx_group_by_numbers(planner, &keys,
                             &(pfx_grouping){.values = PFX_INDICES,
                                             .values_out = PFX_AT(OUT),
                                             .offsets = PFX_AT(OFFSETS_OUT)});
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN)}, {PFX_ARRAY_OUT(OUT), .bytes = 4}, {PFX_GROUP_OFFSETS}, {0}};

#define OPTIONS(X) X(groups) X(key, .names = pfx_name_type) X(wgsl) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(group, pfx_group_desc, OPTIONS, pfx_group_extents, ports, .plan = plan_group);
