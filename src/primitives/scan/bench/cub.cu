/* CUB has tunings for its own operators, so those are used where they exist. */
#include "blocks/monoid/bench/sums.cuh"

#include <cub/device/device_scan.cuh>
#include <cuda/functional>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

struct alignas(16) Matrix {
    uint32_t a, b, c, d;
};

struct Multiply {
    __host__ __device__ Matrix operator()(const Matrix &x, const Matrix &y) const {
        return {x.a * y.a + x.b * y.c, x.a * y.b + x.b * y.d, x.c * y.a + x.d * y.c,
                x.c * y.b + x.d * y.d};
    }
};

template <typename T, typename Op> void scan_with(Case &c, T identity, Op op) {
    const T *in = c.array<T>(PFX_ROLE_IN);
    T *out = c.array<T>(PFX_ROLE_OUT);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceScan::ExclusiveScan(scratch, bytes, in, out, op, identity,
                                              int(c.problem.count), stream);
    });
}

template <typename Sum> struct Widen {
    template <typename In> __host__ __device__ Sum operator()(In element) const {
        return Sum(element);
    }
};

/* Sums a narrow type in 32 bits, as Prefixa does. */
template <typename In, typename Sum, typename Out>
void sum_narrow_if(Case &c, pfx_type type, pfx_type out_type) {
    const auto &desc = c.desc<pfx_scan_desc>();
    if (desc.type != type || desc.out_type != out_type)
        return;
    auto in = thrust::make_transform_iterator(c.array<const In>(PFX_ROLE_IN), Widen<Sum>());
    Out *out = c.array<Out>(PFX_ROLE_OUT);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceScan::ExclusiveScan(scratch, bytes, in, out, cuda::std::plus<>(), Sum(0),
                                              int(c.problem.count), stream);
    });
}

void sum_narrow(Case &c) {
    sum_narrow_if<uint8_t, uint32_t, uint8_t>(c, PFX_U8, PFX_DEFAULT_TYPE);
    sum_narrow_if<uint8_t, uint32_t, uint32_t>(c, PFX_U8, PFX_U32);
    sum_narrow_if<uint16_t, uint32_t, uint16_t>(c, PFX_U16, PFX_DEFAULT_TYPE);
    sum_narrow_if<__half, float, __half>(c, PFX_F16, PFX_DEFAULT_TYPE);
    sum_narrow_if<__half, float, float>(c, PFX_F16, PFX_F32);
    sum_narrow_if<__nv_bfloat16, float, __nv_bfloat16>(c, PFX_BF16, PFX_DEFAULT_TYPE);
}

void scan(Case &c) {
    const auto &desc = c.desc<pfx_scan_desc>();
    if (c.is_flat() && desc.exclusive && c.sets_only({"type", "out_type", "exclusive"}))
        sum_narrow(c);
    if (!c.is_flat() || !desc.exclusive ||
        !c.sets_only({"type", "op", "wgsl", "exclusive", "in_place", "any_offset"}))
        return;
    if (desc.wgsl) {
        if (strcmp(c.problem.row->name, "scan/matrix") == 0)
            scan_with(c, Matrix{1, 0, 0, 1}, Multiply());
    } else if (desc.op == PFX_ADD) {
        with_zero_of(desc.type, [&](auto zero) { scan_with(c, zero, cuda::std::plus<>()); });
    } else if (desc.type == PFX_F32 && desc.op == PFX_MIN) {
        scan_with(c, float(INFINITY), cuda::minimum<>());
    }
}

const Offer offer("scan", scan);

} // namespace
