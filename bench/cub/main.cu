/* Usage: cub-bench [FILTER]
 * Times the cases that CUB can do, and prints JSON for `prefixa bench --beside`. */
#include "bench/cub/peer.cuh"

#include <cstdio>
#include <cub/version.cuh>
#include <map>
#include <stdexcept>

static std::multimap<std::string, void (*)(Case &)> &offers() {
    static std::multimap<std::string, void (*)(Case &)> by_primitive;
    return by_primitive;
}

Offer::Offer(const char *primitive, void (*side)(Case &)) {
    offers().emplace(primitive, side);
}

static void copy(Case &c) {
    auto *in = c.array<uint32_t>(PFX_ROLE_IN), *out = c.array<uint32_t>(PFX_ROLE_OUT);
    c.time([&](void *scratch, size_t &, cudaStream_t stream) {
        return scratch
                   ? cudaMemcpyAsync(out, in, 4 * c.problem.count, cudaMemcpyDeviceToDevice, stream)
                   : cudaSuccess;
    });
}

static const Offer copy_offer("copy", copy);

/* Empty if no offer takes the case. CUDA has no features to disable. */
static std::optional<double> measure(pfx_peer *peer) {
    Case c(peer);
    const pfx_bench_row *row = c.problem.row;
    auto [first, end] = offers().equal_range(row->primitive ? row->primitive->name : "copy");
    for (auto offer = first; offer != end && !row->disable && !c.microseconds; ++offer)
        offer->second(c);
    return c.microseconds;
}

int main(int argc, char **argv) {
    cudaDeviceProp device;
    if (cudaError_t error = cudaGetDeviceProperties(&device, 0)) {
        fprintf(stderr, "cub-bench: no CUDA device: %s\n", cudaGetErrorString(error));
        return 1;
    }
    pfx_peer *peer = pfx_open_peer(argc > 1 ? argv[1] : nullptr, false);
    if (!peer)
        return 1;
    printf("{\"contender\": \"CUB %d.%d\", \"device\": \"%s\", \"results\": [", CUB_MAJOR_VERSION,
           CUB_MINOR_VERSION, device.name);
    const char *separator = "";
    int status = 0;
    while (const char *name = pfx_peer_next(peer)) {
        size_t count = pfx_peer_problem(peer)->count;
        std::string outcome = "\"error\": \"failed\"";
        try {
            std::optional<double> time = measure(peer);
            if (!time)
                continue;
            outcome = "\"microseconds\": " + std::to_string(*time);
        } catch (const std::exception &error) {
            fprintf(stderr, "cub-bench: %s: %s\n", name, error.what());
            status = 1;
        }
        printf("%s\n  {\"name\": \"%s\", \"count\": %zu, %s}", separator, name, count,
               outcome.c_str());
        separator = ",";
    }
    printf("\n]}\n");
    pfx_close_peer(peer);
    return status;
}
