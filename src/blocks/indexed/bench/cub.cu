/* CUB has neither, so each is a loop of its own over the indices, as in Thrust. */
#include "bench/cub/peer.cuh"

#include <cub/device/device_for.cuh>

namespace {

template <typename Unit> struct Move {
    const Unit *in;
    Unit *out;
    const uint32_t *indices;
    uint32_t units;
    bool gathers;

    __device__ void operator()(uint32_t unit) const {
        size_t other =
            units == 1 ? indices[unit] : size_t(indices[unit / units]) * units + unit % units;
        out[gathers ? unit : other] = in[gathers ? other : unit];
    }
};

template <typename Unit> void move_units(Case &c, uint32_t element_bytes, bool gathers) {
    Move<Unit> move{c.array<Unit>(PFX_ROLE_IN), c.array<Unit>(PFX_ROLE_OUT),
                    c.array<uint32_t>(PFX_ROLE_INDICES), element_bytes / uint32_t(sizeof(Unit)),
                    gathers};
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceFor::Bulk(scratch, bytes, uint32_t(c.problem.count * move.units), move,
                                    stream);
    });
}

void move(Case &c, uint32_t element_bytes, bool gathers) {
    if (!element_bytes || !c.sets_only({"element_bytes", "unique_indices"}))
        return;
    if (element_bytes % 16 == 0)
        move_units<uint4>(c, element_bytes, gathers);
    else if (element_bytes % 4 == 0)
        move_units<uint32_t>(c, element_bytes, gathers);
    else if (element_bytes % 2 == 0)
        move_units<uint16_t>(c, element_bytes, gathers);
}

void gather(Case &c) {
    move(c, c.desc<pfx_gather_desc>().element_bytes, true);
}

void scatter(Case &c) {
    if (c.desc<pfx_scatter_desc>().unique_indices)
        move(c, c.desc<pfx_scatter_desc>().element_bytes, false);
}

const Offer gathers("gather", gather), scatters("scatter", scatter);

} // namespace
