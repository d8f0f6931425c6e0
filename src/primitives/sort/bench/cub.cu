#include "bench/cub/peer.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <numeric>

namespace {

/* CUB has no way to ask for the permutation alone, so it is given the indices. */
const uint32_t *indices(Case &c) {
    std::vector<uint32_t> host(c.problem.count);
    std::iota(host.begin(), host.end(), 0);
    auto *values = c.spare<uint32_t>(host.size());
    require(cudaMemcpy(values, host.data(), 4 * host.size(), cudaMemcpyHostToDevice));
    return values;
}

template <typename Key> void sort_by(Case &c) {
    const auto &desc = c.desc<pfx_sort_desc>();
    int count = int(c.problem.count), bits = desc.end_bit ? desc.end_bit : 8 * sizeof(Key);
    const Key *in = c.array<Key>(PFX_ROLE_IN);
    Key *out = desc.discard_keys ? c.spare<Key>(count) : c.array<Key>(PFX_ROLE_OUT);
    const uint32_t *values_in =
        desc.values == PFX_INDICES ? indices(c) : c.array<uint32_t>(PFX_ROLE_VALUES_IN);
    uint32_t *values_out = c.array<uint32_t>(PFX_ROLE_VALUES_OUT);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        if (values_out)
            return cub::DeviceRadixSort::SortPairs(scratch, bytes, in, out, values_in, values_out,
                                                   count, 0, bits, stream);
        return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, count, 0, bits, stream);
    });
}

void sort(Case &c) {
    const auto &desc = c.desc<pfx_sort_desc>();
    bool has_small_values =
        desc.values == PFX_NO_VALUES || desc.values == PFX_VALUES_32 || desc.values == PFX_INDICES;
    if (!c.is_flat() || !has_small_values ||
        !c.sets_only({"key", "values", "end_bit", "discard_keys"}))
        return;
    switch (type_or_u32(desc.key)) {
    case PFX_U32:
        return sort_by<uint32_t>(c);
    case PFX_F32:
        return sort_by<float>(c);
    case PFX_U64:
        return sort_by<uint64_t>(c);
    case PFX_U16:
        return sort_by<uint16_t>(c);
    default:
        return;
    }
}

const Offer offer("sort", sort);

} // namespace
