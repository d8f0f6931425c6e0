#include "bench/cub/peer.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

namespace {

void reduce_segments(Case &c) {
    pfx_segments by = c.desc<pfx_segmented_desc>().by;
    if ((by != PFX_BY_KEYS && by != PFX_BY_OFFSETS) || !c.sets_only({"by"}))
        return;
    auto *in = c.array<uint32_t>(PFX_ROLE_IN), *out = c.array<uint32_t>(PFX_ROLE_OUT);
    auto *offsets = c.array<uint32_t>(PFX_ROLE_OFFSETS);
    auto *keys = c.array<uint32_t>(PFX_ROLE_KEYS_IN);
    auto *keys_out = c.array<uint32_t>(PFX_ROLE_KEYS_OUT);
    auto *runs = c.array<uint32_t>(PFX_ROLE_COUNT_OUT);
    int segments = int(c.problem.arrays[PFX_ROLE_OUT].count);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        if (offsets)
            return cub::DeviceSegmentedReduce::Sum(scratch, bytes, in, out, segments, offsets,
                                                   offsets + 1, stream);
        return cub::DeviceReduce::ReduceByKey(scratch, bytes, keys, keys_out, in, out, runs,
                                              cuda::std::plus<>(), int(c.problem.count), stream);
    });
}

const Offer offer("segmented_reduce", reduce_segments);

} // namespace
