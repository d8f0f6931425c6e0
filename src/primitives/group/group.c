/* A group is a sort by as many bits as the groups' numbers have, and then the offsets. */
#include "primitives/group/group.h"

#include "blocks/elements/elements.h"
#include "core/plan/builder.h"
#include "core/plan/sources.h"
#include "primitives/primitives.h"

enum { THREADS = 128, THREAD_BYTES = 32 };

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

/* Writes each element's number to new scratch: that of its group, or one more than the last. */
static pfx_status add_numbering(pfx_planner *planner, const pfx_grouping *grouping,
                                pfx_place *numbers) {
    const pfx_group_desc *desc = &grouping->desc;
    const key_function *function = NULL;
    if (desc->wgsl)
        PFX_TRY(plan_key_function(planner, desc, &function));
    uint32_t bytes = function ? function->in.bytes : pfx_type_bytes(desc->key);
    pfx_size_port(planner, grouping->keys, bytes);
    *numbers = pfx_reserve_per_element(planner, 4);

    uint32_t items = pfx_divide_up(THREAD_BYTES, pfx_max(bytes, 4));
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "group::number", "group numbers", THREADS);
    pfx_define(&kernel, "ITEMS", items);
    pfx_define(&kernel, "IN_BITS", 8 * bytes);
    pfx_define_flag(&kernel, "BY_FUNCTION", function);
    pfx_define_flag(&kernel, "SIGNED", pfx_type_is_signed(desc->key));
    if (function)
        pfx_add_user_code(&kernel, &function->code);
    pfx_add_view(&kernel, "input", PFX_VIEW_WORDS, PFX_READ, (pfx_place){.home = grouping->keys});
    pfx_add_view(&kernel, "numbers", PFX_VIEW_WORDS, PFX_WRITE, *numbers);
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_add_step(planner, &step, (pfx_grid){.per_group = THREADS * items});
    return PFX_SUCCESS;
}

pfx_status pfx_add_grouping(pfx_planner *planner, pfx_grouping *grouping) {
    const pfx_group_desc *desc = &grouping->desc;
    PFX_TRY(pfx_check_groups(desc->groups));
    PFX_TRY(pfx_check_type(desc->key));
    if (!desc->wgsl && pfx_type_infinity(desc->key))
        return pfx_fail(PFX_ERROR_ARGUMENT, "the keys are %s, but those of %u groups are integers",
                        pfx_type_name(desc->key), desc->groups);
    pfx_limit_extent(planner, PFX_GROUPS_EXTENT, pfx_max_view_bytes(planner) / 4 - 1);
    pfx_limit_by_scratch(planner, grouping->values == PFX_VALUES_64 ? 28 : 20);

    pfx_place numbers;
    PFX_TRY(add_numbering(planner, grouping, &numbers));
    pfx_wiring sort = {.places = {[PFX_ROLE_IN] = numbers,
                                  [PFX_ROLE_OUT] = PFX_NEW_SCRATCH,
                                  [PFX_ROLE_VALUES_IN] = grouping->values_in,
                                  [PFX_ROLE_VALUES_OUT] = grouping->values_out}};
    pfx_add_part(planner, &pfx_sort_declaration,
                 &(pfx_sort_desc){PFX_U32, grouping->values, .end_bit = pfx_log2(desc->groups) + 1},
                 &sort);
    pfx_wiring offsets = {
        {[PFX_ROLE_IN] = sort.places[PFX_ROLE_OUT], [PFX_ROLE_OFFSETS_OUT] = grouping->offsets},
        .extents = {0, PFX_GROUPS_EXTENT}};
    pfx_add_part(planner, &pfx_group_offsets_declaration,
                 &(pfx_group_offsets_desc){.groups = desc->groups}, &offsets);
    grouping->values_out = sort.places[PFX_ROLE_VALUES_OUT];
    grouping->offsets = offsets.places[PFX_ROLE_OFFSETS_OUT];
    return PFX_SUCCESS;
}

static pfx_status plan_group(pfx_planner *planner, const void *desc) {
    return pfx_add_grouping(planner, &(pfx_grouping){*(const pfx_group_desc *)desc, PFX_ROLE_IN,
                                                     PFX_INDICES, .values_out = PFX_AT(OUT),
                                                     .offsets = PFX_AT(OFFSETS_OUT)});
}

static const pfx_port ports[] = {
    {PFX_ARRAY_IN(IN)}, {PFX_ARRAY_OUT(OUT), .bytes = 4}, {PFX_GROUP_OFFSETS}, {0}};

#define OPTIONS(X) X(groups) X(key, .names = pfx_name_type) X(wgsl) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(group, pfx_group_desc, OPTIONS, pfx_group_extents, ports, .plan = plan_group);
