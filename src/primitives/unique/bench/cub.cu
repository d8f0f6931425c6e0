#include "primitives/group/bench/sorting.cuh"

#include <cub/device/device_run_length_encode.cuh>

namespace {

void encode(Case &c) {
    const auto &desc = c.desc<pfx_unique_desc>();
    if (type_or_u32(desc.type) != PFX_U32 || !c.sets_only({"type", "unsorted"}))
        return;
    int count = int(c.problem.count);
    auto *in = c.array<uint32_t>(PFX_ROLE_IN), *out = c.array<uint32_t>(PFX_ROLE_OUT);
    auto *keys = desc.unsorted ? c.spare<uint32_t>(count) : in;
    auto *lengths = c.array<uint32_t>(PFX_ROLE_LENGTHS);
    auto *runs = c.array<uint32_t>(PFX_ROLE_COUNT_OUT);
    Work sort = [&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, keys, count, 0, 32, stream);
    };
    Work collapse = [&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceRunLengthEncode::Encode(scratch, bytes, keys, out, lengths, runs, count,
                                                  stream);
    };
    c.time(desc.unsorted ? in_turn({sort, collapse}) : collapse);
}

const Offer offer("unique", encode);

} // namespace
