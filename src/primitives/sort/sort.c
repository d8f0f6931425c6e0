/* Declares the sort, reads its description, and chooses a method. */
#include "primitives/sort/sort.h"

#include "blocks/segments/segments.h"
#include "core/wgsl/types.h"
#include "primitives/merge_sort/merge_sort.h"

/* A tile's word holds a count beside two bits. */
static const uint64_t max_keys = (1U << 30) - 1;

static const char *name_values(uint32_t values) {
    static const char *const names[] = {"none", "u32", "u64", "indices"};
    return values < PFX_COUNT(names) ? names[values] : NULL;
}

static pfx_status check_values(const pfx_sort_desc *desc) {
    if (!name_values(desc->values))
        return pfx_fail(PFX_ERROR_ARGUMENT, "%d is not a pfx_sort_values", (int)desc->values);
    if (desc->values != PFX_NO_VALUES && desc->value_bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT, "give values or value_bytes, and not both");
    if (desc->value_bytes > PFX_MAX_ELEMENT_BYTES)
        return pfx_fail(PFX_ERROR_LIMIT, "value_bytes is %u; the largest is %d", desc->value_bytes,
                        PFX_MAX_ELEMENT_BYTES);
    if (desc->value_bytes > 2 && desc->value_bytes % 4 != 0)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "value_bytes is %u, and must be 1, 2 or a multiple of 4",
                        desc->value_bytes);
    if (desc->discard_keys && desc->values == PFX_NO_VALUES && !desc->value_bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT, "with discard_keys, ask for values or indices");
    if (desc->lend_input && !desc->discard_keys)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "lend_input needs discard_keys; to keep the keys, sort in_place");
    return PFX_SUCCESS;
}

static uint32_t bytes_of_values(const pfx_sort_desc *desc) {
    return desc->values == PFX_NO_VALUES   ? desc->value_bytes
           : desc->values == PFX_VALUES_64 ? 8
                                           : 4;
}

static pfx_status read_lines(pfx_sort_plan *sort) {
    const pfx_sort_desc *desc = sort->desc;
    PFX_TRY(pfx_plan_axis(sort->planner, &sort->axis));
    if (desc->by_offsets && sort->axis.is_given)
        return pfx_fail(PFX_ERROR_ARGUMENT, "sort by_offsets or along an axis, and not both");
    if (desc->segment_capacity && !desc->by_offsets)
        return pfx_fail(PFX_ERROR_ARGUMENT, "segment_capacity is for a sort by_offsets");
    sort->by_lines = desc->by_offsets || sort->axis.is_given;
    return PFX_SUCCESS;
}

static pfx_status read_bits(pfx_sort_plan *sort) {
    const pfx_sort_desc *desc = sort->desc;
    sort->key_bytes = pfx_type_bytes(desc->key);
    sort->end_bit = desc->end_bit ? desc->end_bit : 8 * sort->key_bytes;
    if (desc->begin_bit > sort->end_bit || sort->end_bit > 8 * sort->key_bytes)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "begin_bit %u to end_bit %u is not a range of a %u-bit key",
                        desc->begin_bit, sort->end_bit, 8 * sort->key_bytes);
    /* Narrower places make longer runs, so the bits are shared out evenly. */
    uint32_t bits = sort->end_bit - desc->begin_bit;
    sort->places = pfx_divide_up(bits, 8);
    sort->place_bits = pfx_divide_up(bits, pfx_max(sort->places, 1));
    return PFX_SUCCESS;
}

/* ---- The caller's WGSL ---- */

/* A text that cannot be read declares nothing, and is refused when it is read again. */
static bool declares(const char *wgsl, const char *name) {
    pfx_arena arena = {0};
    pfx_user_code code;
    bool is_found = pfx_check_source_length(wgsl).code == PFX_OK &&
                    pfx_read_user_code(&arena, wgsl, PFX_USER_PREFIX, &code).code == PFX_OK &&
                    pfx_find_item(&code.outline, name, strlen(name));
    pfx_arena_release(&arena);
    return is_found;
}

static pfx_status read_key_function(pfx_sort_plan *sort) {
    static const pfx_function_form forms[] = {
        {"key", "u32", "fn key(x: In, index: u32) -> u32, or the type that the option 'key' names"},
        {"key", "i32", "fn key(x: In, index: u32) -> i32"},
        {"key", "f32", "fn key(x: In, index: u32) -> f32"},
        {"key", "vec2u", "fn key(x: In, index: u32) -> vec2u"},
    };
    const pfx_sort_desc *desc = sort->desc;
    if (sort->key_bytes < 4)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "your 'key' cannot give a %s; give a u32, and set end_bit",
                        pfx_type_name(desc->key));
    if (sort->planner->usage.in_place || desc->lend_input)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "a sort by your 'key' leaves its input as it is; leave out %s",
                        desc->lend_input ? "lend_input" : "in_place");
    size_t form = sort->key_bytes == 8 ? 3 : desc->key == PFX_F32 ? 2 : desc->key == PFX_I32;
    return pfx_plan_element_function(sort->planner, &forms[form], desc->wgsl, PFX_DEFAULT_TYPE,
                                     &sort->key_function);
}

/* ---- The plan ---- */

static void size_port(const pfx_sort_plan *sort, pfx_role role, uint32_t bytes, bool in_pairs) {
    pfx_size_port(sort->planner, role, bytes)->in_pairs = in_pairs;
}

static void size_ports(const pfx_sort_plan *sort) {
    const pfx_element_function *function = sort->key_function;
    uint32_t value_bytes = bytes_of_values(sort->desc);
    size_port(sort, PFX_ROLE_IN, function ? function->in.bytes : sort->key_bytes,
              !function && sort->key_bytes == 8);
    size_port(sort, PFX_ROLE_OUT, sort->key_bytes, sort->key_bytes == 8);
    size_port(sort, PFX_ROLE_VALUES_IN, value_bytes, value_bytes == 8);
    size_port(sort, PFX_ROLE_VALUES_OUT, value_bytes, value_bytes == 8);
    pfx_limit_capacity(sort->planner, max_keys);
}

static void plan_radix_sort(pfx_sort_plan *sort) {
    pfx_planner *planner = sort->planner;
    uint32_t value_bytes = bytes_of_values(sort->desc);
    bool travels = value_bytes == 0 || value_bytes == 4 || value_bytes == 8;
    sort->value_bytes = travels ? value_bytes : 4;
    sort->gathered_bytes = travels ? 0 : value_bytes;
    sort->has_indices = !travels || sort->desc->values == PFX_INDICES;
    sort->estimates = !sort->by_lines && sort->key_bytes >= 4;
    sort->finished = pfx_choose_finish_tile(sort);
    /* Where the keys begin in the output, the first pass must leave that alone. */
    bool begins_in_output = planner->usage.in_place || sort->key_function;
    sort->passes = pfx_round_up(pfx_max(sort->places, 1), begins_in_output ? 2 : 1);
    sort->output = (pfx_sort_arrays_at){PFX_AT(OUT), PFX_AT(VALUES_OUT)};

    size_ports(sort);
    if (sort->by_lines)
        pfx_plan_line_sort(sort);
    else
        pfx_plan_whole_sort(sort);
    if (sort->gathered_bytes)
        pfx_plan_sort_gather(sort);
}

static pfx_status plan_sort(pfx_planner *planner, const void *descriptor) {
    const pfx_sort_desc *desc = descriptor;
    pfx_sort_plan sort = {.planner = planner, .desc = desc};
    sort.is_bounded = planner->primitive == &pfx_sort_below_bound;
    PFX_TRY(read_lines(&sort));
    PFX_TRY(pfx_check_type(desc->key));
    PFX_TRY(check_values(desc));
    PFX_TRY(read_bits(&sort));
    if (desc->wgsl && (declares(desc->wgsl, "less") || !declares(desc->wgsl, "key")))
        return pfx_plan_merge_sort(planner, desc, bytes_of_values(desc));
    if (desc->wgsl)
        PFX_TRY(read_key_function(&sort));
    plan_radix_sort(&sort);
    return PFX_SUCCESS;
}

#define HAS_VALUES .when = {"values", 1 << PFX_VALUES_32 | 1 << PFX_VALUES_64}

static const pfx_port ports[] = {
    {PFX_ARRAY_OUT(IN), PFX_WHEN(lend_input, true)},
    {PFX_ARRAY_IN(IN)},
    {PFX_ARRAY_OUT(OUT), PFX_WHEN(discard_keys, false), .in_place_of = PFX_ROLE_IN},
    {PFX_ARRAY_IN(VALUES_IN), HAS_VALUES},
    {PFX_ARRAY_IN(VALUES_IN), PFX_UNLESS(value_bytes, 0)},
    {PFX_ARRAY_OUT(VALUES_OUT), HAS_VALUES, .in_place_of = PFX_ROLE_VALUES_IN},
    {PFX_ARRAY_OUT(VALUES_OUT), PFX_UNLESS(value_bytes, 0), .in_place_of = PFX_ROLE_VALUES_IN},
    {PFX_ARRAY_OUT(VALUES_OUT), PFX_WHEN(values, PFX_INDICES)},
    {PFX_PER_SEGMENT(OFFSETS), PFX_WHEN(by_offsets, true), .more = 1, .is_offsets = true,
     .bytes = 4},
    {0},
};

#define OPTIONS(X)                                                                                 \
    X(key, .names = pfx_name_type)                                                                 \
    X(values, .names = name_values)                                                                \
    X(descending)                                                                                  \
    X(wgsl)                                                                                        \
    X(begin_bit)                                                                                   \
    X(end_bit)                                                                                     \
    X(discard_keys)                                                                                \
    X(value_bytes)                                                                                 \
    PFX_AXIS_OPTIONS(X)                                                                            \
    X(by_offsets)                                                                                  \
    X(segment_capacity, .is_for_plans = true)                                                      \
    X(lend_input, .is_for_plans = true) PFX_IN_PLACE_OPTION(X) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(sort, pfx_sort_desc, OPTIONS, pfx_segmented_extents, ports, .plan = plan_sort);

const pfx_primitive pfx_sort_below_bound = {
    "sort", sizeof(pfx_sort_desc), declared_options, pfx_segmented_extents,
    ports,  .plan = plan_sort};
