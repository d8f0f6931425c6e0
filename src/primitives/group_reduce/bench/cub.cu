#include "primitives/group/bench/sorting.cuh"

#include <cub/device/device_reduce.cuh>
#include <cuda/std/functional>

namespace {

struct Runs {
    uint32_t *keys, *count;
    float *sums;
};

struct Spread {
    Runs runs;
    float *out;

    __device__ void operator()(uint32_t run) const {
        if (run < *runs.count)
            out[runs.keys[run]] = runs.sums[run];
    }
};

/* A sort and a reduce by key. Dense results are then spread over an array of zeros. */
void sum(Case &c) {
    const auto &desc = c.desc<pfx_group_reduce_desc>();
    if (desc.type != PFX_F32 || !c.sets_only({"type", "groups"}))
        return;
    uint32_t groups = desc.groups, count = c.problem.count;
    auto *out = c.array<float>(PFX_ROLE_OUT);
    auto sorted = sort_below(c, groups, c.array<uint32_t>(PFX_ROLE_KEYS_IN),
                             c.array<float>(PFX_ROLE_IN), c.spare<float>(count));
    Runs runs = groups
                    ? Runs{c.spare<uint32_t>(groups), c.spare<uint32_t>(1), c.spare<float>(groups)}
                    : Runs{c.array<uint32_t>(PFX_ROLE_KEYS_OUT),
                           c.array<uint32_t>(PFX_ROLE_COUNT_OUT), out};
    Work reduce = [=](void *scratch, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceReduce::ReduceByKey(scratch, bytes, sorted.keys, runs.keys, sorted.values,
                                              runs.sums, runs.count, cuda::std::plus<>(),
                                              int(count), stream);
    };
    Work clear = [=](void *scratch, size_t &, cudaStream_t stream) {
        return scratch ? cudaMemsetAsync(out, 0, groups * sizeof *out, stream) : cudaSuccess;
    };
    c.time(groups ? in_turn({sorted.work, reduce, clear, for_each_index(groups, Spread{runs, out})})
                  : in_turn({sorted.work, reduce}));
}

const Offer offer("group_reduce", sum);

} // namespace
