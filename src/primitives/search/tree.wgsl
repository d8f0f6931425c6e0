// For many values in any order, the last of every few keys is a sample, and the samples' ranks form
// a tree in scratch. Each level has the last of every FAN of the level below. A node is FAN ranks,
// which arrive together, so a value makes a third of the trips to memory that bisection would.
//
// The levels lie in order from the root. Each has one node more than it fills, padded with the last
// key, for the values that go after all its ranks.
import plan::{FAN_BITS, LEAST_STRIDE, MOST_SAMPLES};
import kernel::basics::{THREADS, divide_up, element_count, highest_bit, second_extent, thread};
import order::order::KEY_WORDS;
import elements::array(view = plan::guide, BITS = 32u * KEY_WORDS) as ranks;
import search::arrays::key_at;

const FAN = 1u << FAN_BITS;

// Keys for each sample. More samples than values would cost more than they save.
fn sample_stride() -> u32 {
    let least = divide_up(second_extent(), clamp(element_count(), 1u, MOST_SAMPLES));
    return max(divide_up(least, LEAST_STRIDE), 1u) * LEAST_STRIDE;
}

fn level_count(samples: u32) -> u32 {
    return select(0u, highest_bit(samples | 1u) / FAN_BITS + 1u, samples > 0u);
}

fn nodes_of(length: u32) -> u32 { return length / FAN + 1u; }

// A thread writes the same place in each level that is long enough.
fn work(group: u32) {
    let index = group * THREADS + thread;
    let stride = sample_stride();
    let samples = second_extent() / stride;
    var first_node = 0u;
    @rolled for (var level = level_count(samples); level > 0u; level--) {
        let shift = (level - 1u) * FAN_BITS;
        let length = samples >> shift;
        if index < nodes_of(length) * FAN {
            let end = select(second_extent(), ((index + 1u) << shift) * stride, index < length);
            ranks::store(first_node * FAN + index, key_at(end - 1u));
        }
        first_node += nodes_of(length);
    }
}
