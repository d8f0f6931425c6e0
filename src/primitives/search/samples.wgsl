// For many values in any order, the rank of the last of every few keys is copied to scratch, as a
// sample. The samples fit the cache where the keys do not, and leave one line of keys to read.
import plan::{LEAST_STRIDE, MOST_SAMPLES, TOP};
import kernel::basics::{THREADS, divide_up, element_count, second_extent, thread};
import order::order::KEY_WORDS;
import elements::array(view = plan::guide, BITS = 32u * KEY_WORDS) as samples;
import search::arrays::key_at;

// Keys for each sample. More samples than values would cost more than they save.
fn sample_stride() -> u32 {
    let keys = second_extent();
    let most = clamp(element_count(), 1u, MOST_SAMPLES);
    if keys <= min(most, TOP) {
        return 1u;
    }
    return divide_up(divide_up(keys, most), LEAST_STRIDE) * LEAST_STRIDE;
}

fn work(group: u32) {
    let stride = sample_stride();
    let index = group * THREADS + thread;
    if index < second_extent() / stride {
        samples::store(index, key_at(index * stride + stride - 1u));
    }
}
