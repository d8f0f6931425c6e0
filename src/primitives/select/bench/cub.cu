#include "bench/cub/peer.cuh"

#include <algorithm>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>

namespace {

struct Below {
    uint32_t limit;
    __device__ bool operator()(uint32_t value) const {
        return value < limit;
    }
};

/* CUB's partition puts the rejected elements at the end of `out`, in reverse. */
void move_rejected(Case &c) {
    std::vector<uint32_t> host(c.problem.arrays[PFX_ROLE_REJECTED].count);
    const uint32_t *end = c.array<uint32_t>(PFX_ROLE_OUT) + c.problem.count;
    require(cudaMemcpy(host.data(), end - host.size(), 4 * host.size(), cudaMemcpyDeviceToHost));
    std::reverse(host.begin(), host.end());
    require(cudaMemcpy(c.array<uint32_t>(PFX_ROLE_REJECTED), host.data(), 4 * host.size(),
                       cudaMemcpyHostToDevice));
}

void select_below(Case &c) {
    const auto &desc = c.desc<pfx_select_desc>();
    if (!c.sets_only({"wgsl", "partition"}) && !c.sets_only({"byte_flags"}))
        return;
    int count = int(c.problem.count);
    Below keep{c.problem.row->data};
    auto *in = c.array<uint32_t>(PFX_ROLE_IN), *out = c.array<uint32_t>(PFX_ROLE_OUT);
    auto *kept = c.array<uint32_t>(PFX_ROLE_COUNT_OUT);
    auto *flags = c.array<uint8_t>(PFX_ROLE_FLAGS);
    c.time(
        [&](void *scratch, size_t &bytes, cudaStream_t stream) {
            if (flags)
                return cub::DeviceSelect::Flagged(scratch, bytes, in, flags, out, kept, count,
                                                  stream);
            if (desc.partition)
                return cub::DevicePartition::If(scratch, bytes, in, out, kept, count, keep, stream);
            return cub::DeviceSelect::If(scratch, bytes, in, out, kept, count, keep, stream);
        },
        [&] {
            if (desc.partition)
                move_rejected(c);
        });
}

const Offer offer("select", select_below);

} // namespace
