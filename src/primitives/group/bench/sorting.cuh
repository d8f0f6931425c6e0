/* What the sides of CUB for groups share. CUB has no call for these, so they are put together. */
#pragma once

#include "bench/cub/peer.cuh"

#include <algorithm>
#include <cub/device/device_for.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/thread/thread_search.cuh>

/* Enqueues several calls with one scratch, which is as large as the largest needs. */
inline Work in_turn(std::vector<Work> calls) {
    return [calls](void *scratch, size_t &bytes, cudaStream_t stream) {
        size_t most = 1;
        for (const Work &call : calls) {
            size_t own = bytes;
            if (cudaError_t error = call(scratch, own, stream))
                return error;
            most = std::max(most, own);
        }
        bytes = scratch ? bytes : most;
        return cudaSuccess;
    };
}

template <typename Function> Work for_each_index(uint32_t count, Function function) {
    return [=](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceFor::Bulk(scratch, bytes, count, function, stream);
    };
}

template <typename Value> struct Sorted {
    uint32_t *keys;
    Value *values;
    Work work;
};

/* By the bits that keys below `groups` have, or for 0 by all. It checks no key against that bound.
 */
template <typename Value>
Sorted<Value> sort_below(Case &c, uint32_t groups, const uint32_t *keys, const Value *values,
                         Value *values_out) {
    int count = int(c.problem.count), bits = groups ? 1 : 32;
    while (bits < 32 && (groups - 1) >> bits)
        bits++;
    auto *keys_out = c.spare<uint32_t>(count);
    return {keys_out, values_out, [=](void *scratch, size_t &bytes, cudaStream_t stream) {
                return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, keys_out, values,
                                                       values_out, count, 0, bits, stream);
            }};
}

template <typename Key> struct FindOffset {
    const Key *keys;
    uint32_t count, shift, *offsets;

    __device__ void operator()(uint32_t group) const {
        offsets[group] = cub::LowerBound(keys, count, Key(group) << shift);
    }
};
