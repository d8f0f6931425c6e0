#include "bench/cub/peer.cuh"

#include <cub/device/device_transform.cuh>
#include <cuda/std/functional>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace {

template <typename Out> struct Convert {
    template <typename In> __device__ Out operator()(In element) const {
        return Out(element);
    }
};

template <typename Out, typename Inputs, typename Function>
void transform(Case &c, Inputs inputs, Function function) {
    Out *out = c.array<Out>(PFX_ROLE_OUT);
    c.time([&](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceTransform::Transform(scratch, bytes, inputs, out, int(c.problem.count),
                                               function, stream);
    });
}

template <typename In, typename Out> void convert_if(Case &c, pfx_type from, pfx_type to) {
    const auto &desc = c.desc<pfx_map_desc>();
    if (desc.in_type == from && desc.out_type == to)
        transform<Out>(c, cuda::std::make_tuple(c.array<In>(PFX_ROLE_IN)), Convert<Out>());
}

void map(Case &c) {
    if (c.sets_only({"in_type", "out_type"})) {
        convert_if<uint32_t, float>(c, PFX_U32, PFX_F32);
        convert_if<float, __half>(c, PFX_F32, PFX_F16);
        convert_if<__nv_bfloat16, float>(c, PFX_BF16, PFX_F32);
        convert_if<uint8_t, float>(c, PFX_U8, PFX_F32);
    } else if (strcmp(c.problem.row->name, "map/add-buffer") == 0) {
        auto inputs = cuda::std::make_tuple(c.array<uint32_t>(PFX_ROLE_IN),
                                            c.array<uint32_t>(PFX_ROLE_EXTRA_0));
        transform<uint32_t>(c, inputs, cuda::std::plus<>());
    }
}

const Offer offer("map", map);

} // namespace
