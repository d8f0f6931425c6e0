/* Sorts by `less`, of records of `data` words that are ordered by their first. The other words hold
 * the record's index, so an output can be judged without sorting on the host. */
#include "bench/bench.h"

static uint32_t key_of(uint64_t index) {
    return (uint32_t)pfx_random(5, index);
}

static pfx_status pose_records(pfx_problem *problem) {
    uint32_t words = problem->row->data;
    uint32_t *records = pfx_give(problem, PFX_ROLE_IN, 4 * words, problem->count);
    if (!records)
        return PFX_NO_MEMORY;
    for (uint64_t i = 0; i < problem->count; i++)
        for (uint32_t word = 0; word < words; word++)
            records[i * words + word] = word ? (uint32_t)i : key_of(i);
    pfx_leave_to_judge(problem, PFX_ROLE_OUT, 4 * words, problem->count, records);
    return PFX_SUCCESS;
}

/* Keys must ascend and have the input's sum of hashes, and ties must keep their order. */
static bool judge_records(pfx_problem *problem) {
    uint32_t words = problem->row->data;
    const uint32_t *record = problem->arrays[PFX_ROLE_OUT].data;
    uint64_t imbalance = 0, previous = 0;
    for (uint64_t i = 0; i < problem->count; i++, record += words) {
        uint64_t standing = (uint64_t)record[0] << 32 | (words > 1 ? record[words - 1] : 0);
        if (standing < previous || (words > 1 && record[0] != key_of(record[1])))
            return false;
        imbalance += pfx_random(7, record[0]) - pfx_random(7, key_of(i));
        previous = standing;
    }
    return imbalance == 0;
}

#define BY_LESS(words, text)                                                                       \
    PFX_ROW_OF(sort, pfx_sort_desc, .wgsl = (text)), .pose = pose_records, .judge = judge_records, \
                                                     .data = (words)

const pfx_bench_row pfx_merge_sort_rows[] = {
    {"sort/less-4", "2^12 2^16 2^20 2^24",
     BY_LESS(1, "fn less(a: u32, b: u32) -> bool { return a < b; }")},
    {"sort/less-16", "2^16 2^20 2^24",
     BY_LESS(4, "fn less(a: vec4u, b: vec4u) -> bool { return a.x < b.x; }")},
    {0},
};
