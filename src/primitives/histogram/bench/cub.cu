#include "bench/cub/peer.cuh"

#include <cub/device/device_histogram.cuh>

namespace {

/* CUB has no weights and no rows. Bin numbers are even bins of width 1. */
template <typename Sample, typename Level> void count(Case &c) {
    const auto &desc = c.desc<pfx_histogram_desc>();
    const auto *in = c.array<Sample>(PFX_ROLE_IN), *edges = c.array<Sample>(PFX_ROLE_EDGES);
    auto *out = c.array<uint32_t>(PFX_ROLE_OUT);
    int levels = int(desc.bins) + 1, samples = int(c.problem.count);
    auto low = Level(desc.low), high = Level(desc.high != 0 ? desc.high : desc.bins);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        if constexpr (std::is_same_v<Sample, float>)
            if (edges)
                return cub::DeviceHistogram::HistogramRange(scratch, bytes, in, out, levels, edges,
                                                            samples, stream);
        return cub::DeviceHistogram::HistogramEven(scratch, bytes, in, out, levels, low, high,
                                                   samples, stream);
    });
}

void histogram(Case &c) {
    const auto &desc = c.desc<pfx_histogram_desc>();
    pfx_type type = type_or_u32(desc.type);
    if (!c.is_flat() || !c.sets_only({"type", "bins", "low", "high", "given_edges"}) ||
        (desc.given_edges && type != PFX_F32))
        return;
    if (type == PFX_U8)
        count<uint8_t, int>(c);
    else if (type == PFX_U16)
        count<uint16_t, int>(c);
    else if (type == PFX_U32)
        count<uint32_t, uint32_t>(c);
    else if (type == PFX_F32)
        count<float, float>(c);
    else if (type == PFX_F64)
        count<double, double>(c);
}

const Offer offer("histogram", histogram);

} // namespace
