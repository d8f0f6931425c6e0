#include "primitives/group/bench/sorting.cuh"

#include <numeric>

namespace {

/* CUB is given the indices, and making them is not timed. */
void group(Case &c) {
    if (!c.sets_only({"groups"}))
        return;
    uint32_t groups = c.desc<pfx_group_desc>().groups, count = c.problem.count;
    std::vector<uint32_t> host(count);
    std::iota(host.begin(), host.end(), 0);
    auto *indices = c.spare<uint32_t>(count);
    require(cudaMemcpy(indices, host.data(), 4 * host.size(), cudaMemcpyHostToDevice));
    auto sorted = sort_below(c, groups, c.array<uint32_t>(PFX_ROLE_IN), indices,
                             c.array<uint32_t>(PFX_ROLE_OUT));
    FindOffset<uint32_t> find = {sorted.keys, count, 0, c.array<uint32_t>(PFX_ROLE_OFFSETS_OUT)};
    c.time(in_turn({sorted.work, for_each_index(groups + 1, find)}));
}

const Offer offer("group", group);

} // namespace
