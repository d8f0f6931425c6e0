#include "bench/cub/peer.cuh"

#include <cub/device/device_merge_sort.cuh>

namespace {

struct ByFirstWord {
    __device__ bool operator()(uint32_t a, uint32_t b) const {
        return a < b;
    }
    __device__ bool operator()(const uint4 &a, const uint4 &b) const {
        return a.x < b.x;
    }
};

template <typename Record> void sort_records(Case &c) {
    auto *in = c.array<Record>(PFX_ROLE_IN), *out = c.array<Record>(PFX_ROLE_OUT);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceMergeSort::StableSortKeysCopy(
            scratch, bytes, in, out, int(c.problem.count), ByFirstWord(), stream);
    });
}

void sort_by_less(Case &c) {
    std::string name = c.problem.row->name;
    if (name == "sort/less-4")
        sort_records<uint32_t>(c);
    else if (name == "sort/less-16")
        sort_records<uint4>(c);
}

const Offer offer("sort", sort_by_less);

} // namespace
