/* Plans a radix select: a round for each digit of the key, and then of the index. */
#include "blocks/collectives/collectives.h"
#include "blocks/sortable/sortable.h"
#include "core/plan/declare.h"
#include "core/wgsl/types.h"

#include <prefixa/top_k.h>

enum { MAX_PARTS = 1 << 16, MAX_BIN_BITS = 11, SEARCH_WORDS = 8 };

static pfx_status check_rank(const pfx_kth_desc *desc) {
    if (desc->parts > MAX_PARTS)
        return pfx_fail(PFX_ERROR_ARGUMENT, "parts is %u; the most is %d", desc->parts, MAX_PARTS);
    if (desc->parts && desc->k > desc->parts)
        return pfx_fail(PFX_ERROR_ARGUMENT, "the quantile %u / %u is more than 1", desc->k,
                        desc->parts);
    return PFX_SUCCESS;
}

static pfx_status plan_kth(pfx_planner *planner, const void *descriptor) {
    const pfx_kth_desc *desc = descriptor;
    PFX_TRY(pfx_check_type(desc->key));
    PFX_TRY(check_rank(desc));
    uint32_t bytes = pfx_type_bytes(desc->key);
    pfx_size_port(planner, PFX_ROLE_IN, bytes);
    pfx_size_port(planner, PFX_ROLE_OUT, bytes);

    const pfx_tuning *tuning = planner->tuning;
    uint32_t threads = 1U << pfx_log2(pfx_min(pfx_max(tuning->kth_threads, 16),
                                              planner->target->granted.limits.workgroup_threads));
    uint32_t bin_bits =
        pfx_min(pfx_max(tuning->kth_bin_bits, pfx_max(pfx_log2(threads), 1)), MAX_BIN_BITS);
    uint32_t loads = pfx_max(tuning->kth_loads, 1), max_groups = pfx_max(tuning->kth_groups, 1);
    uint32_t rounds = pfx_divide_up(8 * pfx_min(bytes, 4), bin_bits) * pfx_divide_up(bytes, 4) +
                      pfx_log2(pfx_max(pfx_capacity(planner), 2) - 1) / bin_bits + 1;
    pfx_growth state = {rounds * 4 * ((1U << bin_bits) + SEARCH_WORDS), 16,
                        .unit_elements = UINT32_MAX};

    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "kth::kth", "k-th element", threads);
    pfx_add_sortable(&kernel, desc->key, desc->descending);
    pfx_add_collectives(&kernel);
    pfx_define(&kernel, "BIN_BITS", bin_bits);
    pfx_define(&kernel, "LOADS", loads);
    pfx_define(&kernel, "MAX_GROUPS", max_groups);
    pfx_add_view(&kernel, "input", PFX_VIEW_ARRAY, PFX_READ, PFX_AT(IN));
    pfx_add_view(&kernel, "state", PFX_VIEW_ATOMICS, PFX_WRITE,
                 pfx_reserve_cleared(planner, state, 0));
    pfx_add_view(&kernel, "output", pfx_element_view(bytes), PFX_WRITE, PFX_AT(OUT));
    pfx_add_view(&kernel, "index_out", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(VALUES_OUT));
    pfx_step step = pfx_end_kernel(&kernel);

    pfx_set_arg(&step, "k", desc->k);
    pfx_set_arg(&step, "parts", desc->parts);
    pfx_set_arg(&step, "skips_nans", desc->skip_nans);
    pfx_set_arg(&step, "rounds", rounds);
    pfx_grid grid = {threads * loads * (16 / bytes), .max_groups = max_groups};
    for (uint32_t round = 0; round <= rounds; round++) {
        pfx_set_arg(&step, "round", round);
        pfx_add_step(planner, &step, round < rounds ? grid : (pfx_grid){0});
    }
    return PFX_SUCCESS;
}

static const pfx_port ports[] = {{PFX_ARRAY_IN(IN)},
                                 {PFX_VALUE_OUT(OUT), .optional = true},
                                 {PFX_VALUE_OUT(VALUES_OUT), .optional = true, .bytes = 4},
                                 {0}};

#define OPTIONS(X)                                                                                 \
    X(key, .names = pfx_name_type)                                                                 \
    X(k) X(parts) X(descending) X(skip_nans) PFX_PLAN_OPTIONS(X)
PFX_PRIMITIVE(kth, pfx_kth_desc, OPTIONS, pfx_only_count, ports, .plan = plan_kth);
