/* What CUB's side of a benchmark is made of. Each family of primitives has a file that offers
 * cases under the names of Prefixa's rows. Errors are exceptions, and fail one case. */
#pragma once

#include "check/references/random.h"

#include <functional>
#include <string>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

/* Gives microseconds, having checked the output. */
using Case = std::function<double(size_t length)>;

/* Construct one at file scope. `row` is a case's name without its length. */
struct Offer {
    Offer(const std::string &row, Case run);
};

void require(cudaError_t error);
void require(bool condition, const char *complaint);

/* Enqueues one run, or with null `scratch` sets `bytes`, as CUB's functions do. */
using Work = std::function<cudaError_t(void *scratch, size_t &bytes, cudaStream_t stream)>;

void run_once(const Work &work);
double median_time(const Work &work);

template <typename T> T *raw(thrust::device_vector<T> &vector) {
    return thrust::raw_pointer_cast(vector.data());
}
