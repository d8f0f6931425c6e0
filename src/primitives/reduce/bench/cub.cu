/* CUB's reduce needs an operator that commutes, so it has no case for matrices. */
#include "blocks/monoid/bench/sums.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cuda/functional>

namespace {

template <typename T, typename Op> void fold(Case &c, T identity, Op op) {
    const T *in = c.array<T>(PFX_ROLE_IN);
    T *out = c.array<T>(PFX_ROLE_OUT);
    pfx_bench_shape shape = c.problem.shape;
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        if (shape.outer == 1)
            return cub::DeviceReduce::Reduce(scratch, bytes, in, out, int(shape.length), op,
                                             identity, stream);
        return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, in, out, int64_t(shape.outer),
                                                  int(shape.length), op, identity, stream);
    });
}

/* A result is a value and then a u32 index, which is the low half of CUB's. */
void find_extreme(Case &c, bool least) {
    const float *in = c.array<float>(PFX_ROLE_IN);
    float *out = c.array<float>(PFX_ROLE_OUT);
    int64_t *index = c.spare<int64_t>(1), count = c.problem.count;
    c.time(
        [&](void *scratch, size_t &bytes, cudaStream_t stream) {
            return least ? cub::DeviceReduce::ArgMin(scratch, bytes, in, out, index, count, stream)
                         : cub::DeviceReduce::ArgMax(scratch, bytes, in, out, index, count, stream);
        },
        [&] { require(cudaMemcpy(out + 1, index, 4, cudaMemcpyDeviceToDevice)); });
}

/* For rows, CUB puts the index first. */
void find_row_maxima(Case &c) {
    using Found = cuda::std::pair<int, float>;
    pfx_bench_shape shape = c.problem.shape;
    const float *in = c.array<float>(PFX_ROLE_IN);
    float *out = c.array<float>(PFX_ROLE_OUT);
    Found *found = c.spare<Found>(shape.outer);
    auto copy_member = [&](void *to, const void *from) {
        require(cudaMemcpy2D(to, sizeof(Found), from, sizeof(Found), 4, shape.outer,
                             cudaMemcpyDeviceToDevice));
    };
    c.time(
        [&](void *scratch, size_t &bytes, cudaStream_t stream) {
            return cub::DeviceSegmentedReduce::ArgMax(
                scratch, bytes, in, found, int64_t(shape.outer), int(shape.length), stream);
        },
        [&] {
            copy_member(out, &found->second);
            copy_member(out + 1, &found->first);
        });
}

void reduce(Case &c) {
    const auto &desc = c.desc<pfx_reduce_desc>();
    if (c.problem.shape.inner > 1 || !c.sets_only({"type", "op", "any_offset"}))
        return;
    if (desc.op == PFX_ADD)
        with_zero_of(desc.type, [&](auto zero) { fold(c, zero, cuda::std::plus<>()); });
    else if (desc.type == PFX_F32 && desc.op == PFX_MIN)
        fold(c, float(INFINITY), cuda::minimum<>());
    else if (desc.type == PFX_F32 && desc.op == PFX_MAX)
        fold(c, float(-INFINITY), cuda::maximum<>());
    else if (desc.type == PFX_F32 && (desc.op == PFX_ARGMIN || desc.op == PFX_ARGMAX) &&
             c.is_flat())
        find_extreme(c, desc.op == PFX_ARGMIN);
    else if (desc.type == PFX_F32 && desc.op == PFX_ARGMAX)
        find_row_maxima(c);
}

const Offer offer("reduce", reduce);

} // namespace
