#include "primitives/group_offsets/group_offsets.h"

#include "blocks/collectives/collectives.h"
#include "core/wgsl/types.h"

enum { THREADS = 128, ITEMS = 8 };

const pfx_extent pfx_group_extents[] = {PFX_COUNT_EXTENT, {"groups", .option = "groups"}, {0}};

pfx_status pfx_check_groups(uint32_t groups) {
    return groups ? PFX_SUCCESS
                  : pfx_fail(PFX_ERROR_ARGUMENT, "groups is 0; give a number above every key");
}

static pfx_status plan_offsets(pfx_planner *planner, const void *descriptor) {
    const pfx_group_offsets_desc *desc = descriptor;
    PFX_TRY(pfx_check_groups(desc->groups));
    PFX_TRY(pfx_check_type(desc->key));
    if (pfx_type_is_signed(desc->key) || pfx_type_infinity(desc->key))
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "the keys are %s, but a group's number is bits of an unsigned key",
                        pfx_type_name(desc->key));
    uint32_t key_bits = 8 * pfx_type_bytes(desc->key);
    uint32_t end_bit = desc->end_bit ? desc->end_bit : key_bits;
    if (desc->begin_bit >= end_bit || end_bit > key_bits)
        return pfx_fail(PFX_ERROR_ARGUMENT,
                        "begin_bit %u to end_bit %u is not a range of a %u-bit key",
                        desc->begin_bit, end_bit, key_bits);
    pfx_size_port(planner, PFX_ROLE_IN, key_bits / 8);

    const pfx_tuning *tuning = planner->tuning;
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "group_offsets::offsets", "group offsets", THREADS);
    pfx_define(&kernel, "KEY_BITS", key_bits);
    pfx_define(&kernel, "ITEMS", ITEMS);
    pfx_define(&kernel, "MOST_READ", THREADS * ITEMS * tuning->group_offsets_read);
    pfx_define(&kernel, "MANY_GROUPS", tuning->group_offsets_many);
    pfx_add_collectives(&kernel);
    pfx_define(&kernel, "FEW_GROUPS", tuning->group_offsets_few);
    pfx_define(&kernel, "WAYS_FOR_FEW", pfx_max(tuning->group_offsets_ways, 2));
    pfx_define(&kernel, "OUT_OF_RANGE", PFX_STATUS_OUT_OF_RANGE);
    pfx_add_view(&kernel, "keys", PFX_VIEW_WORDS, PFX_READ, PFX_AT(IN));
    pfx_add_view(&kernel, "offsets", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(OFFSETS_OUT));
    pfx_add_view(&kernel, "status", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(STATUS));
    pfx_step step = pfx_end_kernel(&kernel);
    uint64_t mask = UINT64_MAX >> (64 - (end_bit - desc->begin_bit)) << desc->begin_bit;
    pfx_set_arg(&step, "begin_bit", desc->begin_bit);
    pfx_set_arg(&step, "low_mask", (uint32_t)mask);
    pfx_set_arg(&step, "high_mask", mask >> 32);
    uint32_t each = desc->groups >= tuning->group_offsets_many ? ITEMS : 1;
    pfx_add_step(planner, &step, (pfx_grid){.second_per_group = THREADS * each});
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)}, {PFX_GROUP_OFFSETS}, {0}};

#define OPTIONS(X)                                                                                 \
    X(groups) X(key, .names = pfx_name_type) X(begin_bit) X(end_bit) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(group_offsets, pfx_group_offsets_desc, OPTIONS, pfx_group_extents, ports,
              .plan = plan_offsets);
