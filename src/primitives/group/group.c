/* A group is a sort by as many bits as the groups' numbers have, and then the offsets. Few groups
 * take counting_sort.c instead. */
#include "primitives/group/group.h"

#include "blocks/elements/elements.h"
#include "core/plan/sources.h"
#include "primitives/primitives.h"

enum { THREADS = 128, ITEMS = 8 };

/* The module `user` has `key`, In, and the packing of In. */
typedef struct key_function {
    pfx_user_code code;
    pfx_layout in;
    bool uses_element, uses_index;
} key_function;

static pfx_status read_key_function(pfx_arena *arena, const pfx_code_request *request,
                                    void *value) {
    key_function *function = value;
    pfx_signature key = {
        .name = "key", .usage = "fn key(x: In, index: u32) -> u32", .parameter_count = 2};
    PFX_TRY(pfx_read_user_code(arena, request->wgsl, PFX_USER_PREFIX, &function->code));
    function->code.id = request->id;
    function->code.is_callers = true;
    PFX_TRY(pfx_plain_shape(arena, "u32", &key.result));
    key.parameters[1] = key.result;
    PFX_TRY(pfx_match_function(&function->code, &key));
    function->uses_element = key.uses_parameter[0];
    function->uses_index = key.uses_parameter[1];
    pfx_code_element in = {&key, .stored = *(const pfx_type *)request->options.data,
                           .option = "key"};
    return pfx_add_element(&function->code, in, &function->in);
}

static pfx_status plan_key_function(pfx_planner *planner, const pfx_group_desc *desc,
                                    const key_function **function) {
    const void *read = NULL;
    pfx_type stored = pfx_type_bytes(desc->key) < 4 ? desc->key : PFX_DEFAULT_TYPE;
    pfx_code_request request = {read_key_function, sizeof **function, desc->wgsl,
                                .options = {&stored, sizeof stored}};
    PFX_TRY(pfx_remember_code(planner, request, &read));
    *function = read;
    if ((*function)->uses_index)
        pfx_use_index(planner);
    planner->idles_in = !(*function)->uses_element;
    pfx_add_user_ports(planner, &(*function)->code);
    return PFX_SUCCESS;
}

pfx_status pfx_plan_group_keys(pfx_planner *planner, const pfx_group_desc *desc, pfx_role role,
                               pfx_group_keys *keys) {
    PFX_TRY(pfx_check_groups(desc->groups));
    PFX_TRY(pfx_check_type(desc->key));
    *keys = (pfx_group_keys){desc->groups, role, .bytes = pfx_type_bytes(desc->key)};
    if (desc->wgsl) {
        const key_function *function = NULL;
        PFX_TRY(plan_key_function(planner, desc, &function));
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

pfx_place pfx_add_numbering(pfx_planner *planner, const pfx_group_keys *keys) {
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
                                  [PFX_ROLE_VALUES_OUT] = g->values_out}};
    pfx_add_part(
        planner, &pfx_sort_declaration,
        &(pfx_sort_desc){.values = g->values, .begin_bit = g->begin_bit, .end_bit = g->end_bit},
        &sort);
    g->keys = sort.places[PFX_ROLE_OUT];
    g->values_out = sort.places[PFX_ROLE_VALUES_OUT];

    pfx_wiring offsets = {{[PFX_ROLE_IN] = g->keys, [PFX_ROLE_OFFSETS_OUT] = g->offsets},
                          .extents = {0, g->extent}};
    pfx_group_offsets_desc range = {pfx_extent_capacity(planner, g->extent),
                                    .begin_bit = g->begin_bit, .end_bit = g->end_bit};
    pfx_add_part(planner, &pfx_group_offsets_declaration, &range, &offsets);
    g->offsets = offsets.places[PFX_ROLE_OFFSETS_OUT];
}

void pfx_group_by_numbers(pfx_planner *planner, const pfx_group_keys *keys, pfx_grouping *g) {
    pfx_limit_by_scratch(planner, g->values == PFX_VALUES_64 ? 28 : 20);
    g->keys = pfx_add_numbering(planner, keys);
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
