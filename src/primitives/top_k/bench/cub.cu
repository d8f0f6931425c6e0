#include "bench/cub/peer.cuh"

#include <algorithm>
#include <cub/device/device_topk.cuh>
#include <thrust/iterator/counting_iterator.h>

namespace {

/* CUB leaves its results in no order, and sorting them is not timed. */
template <typename Key> void put_in_order(Key *keys, uint32_t *indices, size_t k) {
    std::vector<Key> found(k);
    std::vector<uint32_t> origins(k);
    require(cudaMemcpy(found.data(), keys, k * sizeof(Key), cudaMemcpyDeviceToHost));
    require(cudaMemcpy(origins.data(), indices, 4 * k, cudaMemcpyDeviceToHost));
    std::vector<std::pair<Key, uint32_t>> pairs;
    for (size_t i = 0; i < k; i++)
        pairs.emplace_back(found[i], origins[i]);
    std::sort(pairs.begin(), pairs.end(), [](auto a, auto b) {
        return a.first != b.first ? a.first > b.first : a.second < b.second;
    });
    for (size_t i = 0; i < k; i++)
        std::tie(found[i], origins[i]) = pairs[i];
    require(cudaMemcpy(keys, found.data(), k * sizeof(Key), cudaMemcpyHostToDevice));
    require(cudaMemcpy(indices, origins.data(), 4 * k, cudaMemcpyHostToDevice));
}

template <typename Key> void top_of(Case &c) {
    namespace execution = cuda::execution;
    const Key *in = c.array<Key>(PFX_ROLE_IN);
    Key *out = c.array<Key>(PFX_ROLE_OUT);
    auto *indices = c.array<uint32_t>(PFX_ROLE_VALUES_OUT);
    int count = int(c.problem.count), k = int(c.desc<pfx_top_k_desc>().k);
    c.time(
        [&](void *scratch, size_t &bytes, cudaStream_t stream) {
            auto needs = execution::require(execution::determinism::not_guaranteed,
                                            execution::output_ordering::unsorted);
            return cub::DeviceTopK::MaxPairs(
                scratch, bytes, in, out, thrust::counting_iterator<uint32_t>(0), indices, count, k,
                cuda::std::execution::env{cuda::stream_ref{stream}, needs});
        },
        [&] { put_in_order(out, indices, k); });
}

void top_k(Case &c) {
    if (!c.is_flat() || !c.sets_only({"key", "k"}))
        return;
    switch (c.desc<pfx_top_k_desc>().key) {
    case PFX_F32:
        return top_of<float>(c);
    case PFX_F64:
        return top_of<double>(c);
    case PFX_I32:
        return top_of<int32_t>(c);
    case PFX_U8:
        return top_of<uint8_t>(c);
    default:
        return;
    }
}

const Offer offer("top_k", top_k);

} // namespace
