/* Segmented reduce, scan and reduce by key, and run-length encoding. The sum of a segment is
 * checked as the difference of two prefix sums. */
#include "bench/shapes.h"
#include "peer.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <memory>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/logical.h>
#include <thrust/scan.h>
#include <thrust/tabulate.h>

namespace {

using Words = thrust::device_vector<uint32_t>;

enum Task { REDUCE_BY_OFFSETS, SCAN_BY_KEY, REDUCE_BY_KEY, RUN_LENGTH };

struct Value {
    __device__ uint32_t operator()(size_t index) const {
        return pfx_segment_value(index);
    }
};

struct Segments {
    const uint32_t *offsets;
    size_t count;
    __device__ size_t of(size_t index) const {
        return thrust::upper_bound(thrust::seq, offsets, offsets + count, index) - offsets - 1;
    }
    __device__ uint32_t operator()(size_t index) const {
        return pfx_segment_key(of(index));
    }
};

struct IsRight {
    Task task;
    Segments segments;
    const uint32_t *sums, *out, *keys_out;
    __device__ bool operator()(size_t i) const {
        const uint32_t *offsets = segments.offsets;
        if (task == SCAN_BY_KEY)
            return out[i] == sums[i + 1] - sums[offsets[segments.of(i)]];
        uint32_t expected = task == RUN_LENGTH ? offsets[i + 1] - offsets[i]
                                               : sums[offsets[i + 1]] - sums[offsets[i]];
        return out[i] == expected &&
               (task == REDUCE_BY_OFFSETS || keys_out[i] == pfx_segment_key(i));
    }
};

Words make_offsets(pfx_segment_shape shape, size_t count) {
    std::unique_ptr<uint32_t[]> offsets(new uint32_t[pfx_most_offsets(count)]);
    return Words(offsets.get(), offsets.get() + pfx_make_offsets(shape, count, offsets.get()) + 1);
}

double measure(Task task, pfx_segment_shape shape, size_t length) {
    int count = int(length);
    Words offsets = make_offsets(shape, count);
    Segments segments{raw(offsets), offsets.size() - 1};
    Words in(count + 1), keys(count), out(pfx_most_offsets(count), 1), keys_out(count), runs(1);
    thrust::tabulate(in.begin(), in.end(), Value());
    thrust::tabulate(keys.begin(), keys.end(), segments);

    double time = median_time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        switch (task) {
        case REDUCE_BY_OFFSETS:
            return cub::DeviceSegmentedReduce::Sum(scratch, bytes, raw(in), raw(out),
                                                   int(segments.count), raw(offsets),
                                                   raw(offsets) + 1, stream);
        case SCAN_BY_KEY:
            return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, raw(keys), raw(in), raw(out),
                                                      count, cuda::std::equal_to<>(), stream);
        case REDUCE_BY_KEY:
            return cub::DeviceReduce::ReduceByKey(scratch, bytes, raw(keys), raw(keys_out), raw(in),
                                                  raw(out), raw(runs), cuda::std::plus<>(), count,
                                                  stream);
        default:
            return cub::DeviceRunLengthEncode::Encode(scratch, bytes, raw(keys), raw(keys_out),
                                                      raw(out), raw(runs), count, stream);
        }
    });

    thrust::exclusive_scan(in.begin(), in.end(), in.begin());
    thrust::counting_iterator<size_t> first(0);
    size_t results = task == SCAN_BY_KEY ? length : segments.count;
    require(thrust::all_of(thrust::device, first, first + results,
                           IsRight{task, segments, raw(in), raw(out), raw(keys_out)}) &&
                (task < REDUCE_BY_KEY || runs[0] == segments.count),
            "wrong output");
    return time;
}

struct OfferShape {
    OfferShape(const std::string &name, pfx_segment_shape shape) {
        const char *rows[] = {"reduce/offsets/", "scan/keys/", "reduce/keys/", "run-length/"};
        for (Task task : {REDUCE_BY_OFFSETS, SCAN_BY_KEY, REDUCE_BY_KEY, RUN_LENGTH})
            Offer(std::string("segments/") + rows[task] + name,
                  [=](size_t length) { return measure(task, shape, length); });
    }
};

const OfferShape offers[] = {
    {"length-1", PFX_LENGTH_1},     {"mean-2", PFX_MEAN_2},
    {"mean-8", PFX_MEAN_8},         {"mean-1000", PFX_MEAN_1000},
    {"heavy-tail", PFX_HEAVY_TAIL}, {"mostly-empty", PFX_MOSTLY_EMPTY},
    {"giant", PFX_ONE_GIANT},
};

} // namespace
