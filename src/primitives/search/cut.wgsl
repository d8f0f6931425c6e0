// For sorted values: finds the bound of each tile's first, and of the last of all. A tile's other
// bounds lie between its own cut and the next.
import plan::{TILE, WAYS, guide};
import kernel::basics::{THREADS, divide_up, element_count, second_extent, thread};
import order::order::Key;
import search::arrays::{key_counts, value_at};
import bisect::bisect(Sought = Key, passes = key_counts, WAYS)::first_failing;

fn work(group: u32) {
    let count = element_count();
    let cut = group * THREADS + thread;
    if count > 0u && cut <= divide_up(count, TILE) {
        let value = value_at(min(cut * TILE, count - 1u));
        guide::store(cut, first_failing(value, 0u, second_extent()));
    }
}
