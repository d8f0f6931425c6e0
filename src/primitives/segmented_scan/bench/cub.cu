#include "bench/cub/peer.cuh"

#include <cub/device/device_scan.cuh>

namespace {

void scan_by_key(Case &c) {
    if (c.desc<pfx_segmented_desc>().by != PFX_BY_KEYS || !c.sets_only({"by"}))
        return;
    auto *in = c.array<uint32_t>(PFX_ROLE_IN), *out = c.array<uint32_t>(PFX_ROLE_OUT);
    auto *keys = c.array<uint32_t>(PFX_ROLE_KEYS_IN);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceScan::InclusiveSumByKey(
            scratch, bytes, keys, in, out, int(c.problem.count), cuda::std::equal_to<>(), stream);
    });
}

const Offer offer("segmented_scan", scan_by_key);

} // namespace
