/* Prefixa's runs and timestamps are recorded into one command buffer. Here each run lies between
 * two events on a stream that is held until all are enqueued, so that neither side's time includes
 * launching from the host. */
#include "bench/cub/peer.cuh"

#include <algorithm>
#include <chrono>
#include <stdexcept>

static void require_no(const char *complaint) {
    if (complaint)
        throw std::runtime_error(complaint);
}

void require(cudaError_t error) {
    require_no(error == cudaSuccess ? nullptr : cudaGetErrorName(error));
}

/* ---- Options and arrays ---- */

bool Case::sets_only(std::initializer_list<std::string> options) const {
    for (const pfx_option *option = problem.row->primitive->options; option->name; option++) {
        bool is_heeded = strcmp(option->name, "capacity") == 0 ||
                         std::count(options.begin(), options.end(), option->name);
        if (!is_heeded && pfx_peer_changes(peer, option))
            return false;
    }
    return true;
}

Case::~Case() {
    for (void *memory : owned)
        cudaFree(memory);
}

/* It holds nothing of an earlier case's output that could pass. */
void *Case::allocate(size_t bytes) {
    void *memory = nullptr;
    bytes = std::max<size_t>(bytes, 1);
    require(cudaMalloc(&memory, bytes));
    owned.push_back(memory);
    require(cudaMemset(memory, 0xa5, bytes));
    return memory;
}

void *Case::find(pfx_role role) {
    if (!is_posed) {
        require_no(pfx_peer_pose(peer));
        pfx_take_turn(PFX_TURN_SHARED);
    }
    is_posed = true;
    const pfx_problem_array &array = problem.arrays[role];
    if (array.in_place_of)
        return find(array.in_place_of);
    if (array.element_bytes && !arrays[role]) {
        void *memory = allocate(array.offset + array.room * array.element_bytes);
        arrays[role] = static_cast<char *>(memory) + array.offset;
        if (!array.written)
            require(cudaMemcpy(arrays[role], array.data, pfx_array_bytes(&array),
                               cudaMemcpyHostToDevice));
    }
    return arrays[role];
}

void Case::judge() {
    require(cudaDeviceSynchronize());
    for (int role = PFX_ROLE_IN; role < PFX_ROLE_END; role++) {
        const pfx_problem_array &array = problem.arrays[role];
        if (array.written)
            require(cudaMemcpy(array.data, find(pfx_role(role)), pfx_array_bytes(&array),
                               cudaMemcpyDeviceToHost));
    }
    require_no(pfx_peer_judge(peer));
}

/* ---- Time ---- */

/* Holds the stream while the host enqueues the runs, so that no span waits for a launch. */
static __global__ void hold(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;) {
    }
}

static double median_time(const Work &work, void *scratch, size_t bytes) {
    using namespace std::chrono;
    constexpr size_t spans = 21;
    cudaStream_t stream;
    cudaEvent_t events[spans][2];
    require(cudaDeviceSynchronize());
    pfx_take_turn(PFX_TURN_ALONE);
    require(cudaStreamCreate(&stream));
    for (auto &pair : events)
        for (auto &event : pair)
            require(cudaEventCreate(&event));

    /* The first case wakes the clocks, which a CUDA context then keeps up. */
    static milliseconds warming{300};
    auto warm_at = steady_clock::now() + warming;
    warming = milliseconds{10};
    for (bool warm = false; !warm;) {
        warm = steady_clock::now() >= warm_at;
        hold<<<1, 1, 0, stream>>>(10'000'000);
        for (auto &pair : events) {
            require(cudaEventRecord(pair[0], stream));
            require(work(scratch, bytes, stream));
            require(cudaEventRecord(pair[1], stream));
        }
        require(cudaStreamSynchronize(stream));
    }

    float milliseconds[spans];
    for (size_t i = 0; i < spans; i++) {
        require(cudaEventElapsedTime(&milliseconds[i], events[i][0], events[i][1]));
        for (auto event : events[i])
            require(cudaEventDestroy(event));
    }
    require(cudaStreamDestroy(stream));
    pfx_take_turn(PFX_TURN_SHARED);
    std::sort(milliseconds, milliseconds + spans);
    return 1e3 * milliseconds[spans / 2];
}

/* Work in place eats its input, so only its first run can be judged. */
void Case::time(const Work &work, const std::function<void()> &arrange) {
    size_t bytes = 1;
    require(work(nullptr, bytes, nullptr));
    void *scratch = allocate(bytes);
    bool in_place = std::any_of(
        problem.arrays, problem.arrays + PFX_ROLE_END,
        [](const pfx_problem_array &array) { return array.in_place_of != PFX_ROLE_NONE; });
    double time = 0;
    if (in_place)
        require(work(scratch, bytes, nullptr));
    else
        time = median_time(work, scratch, bytes);
    arrange();
    judge();
    microseconds = in_place ? median_time(work, scratch, bytes) : time;
}
