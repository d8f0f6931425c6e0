// Writes out each element's number, for the sort.
import plan::{ITEMS, numbers};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import group::keys::{Requested, number_at, request};

fn work(group: u32) {
    let count = element_count();
    if group >= divide_up(count, THREADS * ITEMS) {
        return;
    }
    let first = group * THREADS * ITEMS + thread;
    var requested: array<Requested, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        requested[k] = request(min(first + k * THREADS, count - 1u));
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let index = first + k * THREADS;
        if index < count {
            numbers::store(index, number_at(requested[k], index));
        }
    }
}
