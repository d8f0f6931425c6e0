#include "bench/cub/peer.cuh"

#include <cub/device/device_run_length_encode.cuh>

namespace {

void encode(Case &c) {
    if (type_or_u32(c.desc<pfx_unique_desc>().type) != PFX_U32 || !c.sets_only({"type"}))
        return;
    auto *in = c.array<uint32_t>(PFX_ROLE_IN), *out = c.array<uint32_t>(PFX_ROLE_OUT);
    auto *lengths = c.array<uint32_t>(PFX_ROLE_LENGTHS);
    auto *runs = c.array<uint32_t>(PFX_ROLE_COUNT_OUT);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceRunLengthEncode::Encode(scratch, bytes, in, out, lengths, runs,
                                                  int(c.problem.count), stream);
    });
}

const Offer offer("unique", encode);

} // namespace
