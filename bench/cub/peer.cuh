/* What CUB's side of a benchmark is made of. Any .cu file in the bench/ folder of a block or
 * primitive may make offers. Errors are exceptions, and fail one case. */
#pragma once

#include "bench/peer.h"

#include <cuda_runtime.h>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

/* Enqueues one run, or with null `scratch` sets `bytes`, as CUB's functions do. */
using Work = std::function<cudaError_t(void *scratch, size_t &bytes, cudaStream_t stream)>;

void require(cudaError_t error);

/* One problem. It is posed when an array is first asked for, so declining it costs nothing. */
class Case {
  public:
    explicit Case(pfx_peer *peer) : problem(*pfx_peer_problem(peer)), peer(peer) {
    }
    Case(const Case &) = delete;
    ~Case();

    const pfx_problem &problem;
    std::optional<double> microseconds;

    template <typename Desc> const Desc &desc() const {
        return *static_cast<const Desc *>(problem.desc);
    }

    /* Whether every other option but the capacity has its default. */
    bool sets_only(std::initializer_list<std::string> options) const;

    bool is_flat() const {
        return problem.shape.outer == 1 && problem.shape.inner == 1;
    }

    /* A role's array on the GPU, or null if the problem has none. */
    template <typename T> T *array(pfx_role role) {
        return static_cast<T *>(find(role));
    }

    /* More memory on the GPU, which lasts as long as the case. */
    template <typename T> T *spare(size_t count) {
        return static_cast<T *>(allocate(count * sizeof(T)));
    }

    /* Times the work and has its outputs judged. `arrange`, which is not timed, may first bring
     * them into Prefixa's form. */
    void time(
        const Work &work, const std::function<void()> &arrange = [] {});

  private:
    pfx_peer *peer;
    bool is_posed = false;
    void *arrays[PFX_ROLE_END] = {};
    std::vector<void *> owned;

    void *allocate(size_t bytes);
    void *find(pfx_role role);
    void judge();
};

/* Construct one at file scope. `side` times the case, or returns if CUB has no such operation. */
struct Offer {
    Offer(const char *primitive, void (*side)(Case &));
};

/* The type that an option's default stands for. */
inline pfx_type type_or_u32(pfx_type type) {
    return type == PFX_DEFAULT_TYPE ? PFX_U32 : type;
}
