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
    if group == count / (THREADS * ITEMS) {
        @rolled for (var index = first; index < count; index += THREADS) {
            numbers::store(index, number_at(request(index), index));
        }
        return;
    }
    var requested: array<Requested, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        requested[k] = request(first + k * THREADS);
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        numbers::store(first + k * THREADS, number_at(requested[k], first + k * THREADS));
    }
}
