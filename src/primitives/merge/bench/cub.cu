#include "bench/cub/peer.cuh"

#include <cub/device/device_merge.cuh>

namespace {

template <typename Key> void merge_keys(Case &c) {
    auto *first = c.array<Key>(PFX_ROLE_IN), *second = c.array<Key>(PFX_ROLE_SECOND_IN);
    auto *out = c.array<Key>(PFX_ROLE_OUT);
    auto *first_values = c.array<uint32_t>(PFX_ROLE_VALUES_IN);
    auto *second_values = c.array<uint32_t>(PFX_ROLE_SECOND_VALUES_IN);
    auto *values_out = c.array<uint32_t>(PFX_ROLE_VALUES_OUT);
    int count = int(c.problem.count);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        cuda::std::less<> less;
        if (!values_out)
            return cub::DeviceMerge::MergeKeys(scratch, bytes, first, count, second, count, out,
                                               less, stream);
        return cub::DeviceMerge::MergePairs(scratch, bytes, first, first_values, count, second,
                                            second_values, count, out, values_out, less, stream);
    });
}

void merge(Case &c) {
    const auto &desc = c.desc<pfx_merge_desc>();
    if (!c.sets_only({"key", "value_bytes"}) || (desc.value_bytes && desc.value_bytes != 4))
        return;
    if (desc.key == PFX_F32)
        merge_keys<float>(c);
    else if (type_or_u32(desc.key) == PFX_U32)
        merge_keys<uint32_t>(c);
}

const Offer offer("merge", merge);

} // namespace
