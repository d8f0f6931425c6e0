// Stores the keys of the caller's WGSL, where no histogram reads them first.
import plan::{ITEMS, KEY_BITS};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import sort::array(view = plan::key_destination, BITS = KEY_BITS) as made_keys;
import sort::first_keys::first_key;

fn work(group: u32) {
    let count = element_count();
    if group >= divide_up(count, THREADS * ITEMS) {
        return;
    }
    let first = group * THREADS * ITEMS + thread;
    var keys: array<vec2u, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        keys[k] = first_key(min(first + k * THREADS, count - 1u));
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if first + k * THREADS < count {
            made_keys::set(first + k * THREADS, keys[k]);
        }
    }
}
