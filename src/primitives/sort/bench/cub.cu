#include "bench/cub/peer.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <numeric>

namespace {

const uint32_t *upload(Case &c, const std::vector<uint32_t> &host) {
    auto *words = c.spare<uint32_t>(host.size());
    require(cudaMemcpy(words, host.data(), 4 * host.size(), cudaMemcpyHostToDevice));
    return words;
}

/* CUB has no way to ask for the permutation alone, so it is given the indices. */
const uint32_t *indices(Case &c, const std::vector<uint32_t> &offsets) {
    std::vector<uint32_t> host(c.problem.count);
    for (size_t i = 1; i < offsets.size(); i++)
        std::iota(host.begin() + offsets[i - 1], host.begin() + offsets[i], 0);
    return upload(c, host);
}

std::vector<uint32_t> line_offsets(Case &c) {
    const pfx_problem_array &given = c.problem.arrays[PFX_ROLE_OFFSETS];
    if (c.array<uint32_t>(PFX_ROLE_OFFSETS)) {
        const auto *first = static_cast<const uint32_t *>(given.data);
        return {first, first + given.count};
    }
    std::vector<uint32_t> offsets;
    for (uint64_t line = 0; line <= c.problem.shape.outer; line++)
        offsets.push_back(uint32_t(line * c.problem.shape.length));
    return offsets;
}

void sort_lines(Case &c) {
    std::vector<uint32_t> host = line_offsets(c);
    const uint32_t *offsets = upload(c, host), *values_in = indices(c, host);
    auto *in = c.array<float>(PFX_ROLE_IN), *out = c.array<float>(PFX_ROLE_OUT);
    auto *values_out = c.array<uint32_t>(PFX_ROLE_VALUES_OUT);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceSegmentedSort::StableSortPairs(
            scratch, bytes, in, out, values_in, values_out, int(c.problem.count),
            int(host.size() - 1), offsets, offsets + 1, stream);
    });
}

template <typename Key> void sort_by(Case &c) {
    const auto &desc = c.desc<pfx_sort_desc>();
    int count = int(c.problem.count), bits = desc.end_bit ? desc.end_bit : 8 * sizeof(Key);
    const Key *in = c.array<Key>(PFX_ROLE_IN);
    Key *out = desc.discard_keys ? c.spare<Key>(count) : c.array<Key>(PFX_ROLE_OUT);
    const uint32_t *values_in = desc.values == PFX_INDICES ? indices(c, line_offsets(c))
                                                           : c.array<uint32_t>(PFX_ROLE_VALUES_IN);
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
    if ((desc.by_offsets || !c.is_flat()) && desc.key == PFX_F32 && desc.values == PFX_INDICES &&
        c.problem.shape.inner == 1 && c.sets_only({"key", "values", "by_offsets"}))
        return sort_lines(c);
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
