// Counts the digits of every place, in one read of the keys.
import plan::{ITEMS, KEY_BITS, MAX_GROUPS, state};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import sortable::sortable::{sortable};
import sort::digits::{DIGITS, MAX_PLACES, digit_at, place_at};
import sort::state::digit_total;
import sort::array(view = plan::key_source, BITS = KEY_BITS) as key_source;

var<workgroup> counters: array<atomic<u32>, MAX_PLACES * DIGITS>;

fn count_key(key: vec2u, place: u32) {
    atomicAdd(&counters[place * DIGITS + digit_at(sortable(key), place_at(place))], 1u);
}

fn work(group: u32) {
    let count = element_count();
    let groups = min(divide_up(count, THREADS * ITEMS), MAX_GROUPS);
    if group >= groups {
        return;
    }
    @rolled for (var counter = thread; counter < args.places * DIGITS; counter += THREADS) {
        atomicStore(&counters[counter], 0u);
    }
    workgroupBarrier();

    let stride = groups * THREADS * ITEMS;
    @rolled for (var first = group * THREADS * ITEMS + thread; first < count; first += stride) {
        var keys: array<vec2u, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            keys[k] = key_source::get(min(first + k * THREADS, count - 1u));
        }
        let has_all = first + (ITEMS - 1u) * THREADS < count;
        @rolled for (var place = 0u; place < args.places; place++) {
            if has_all {
                @unroll for (var k = 0u; k < ITEMS; k++) {
                    count_key(keys[k], place);
                }
            } else {
                @unroll for (var k = 0u; k < ITEMS; k++) {
                    if first + k * THREADS < count {
                        count_key(keys[k], place);
                    }
                }
            }
        }
    }
    workgroupBarrier();

    @rolled for (var counter = thread; counter < args.places * DIGITS; counter += THREADS) {
        let sum = atomicLoad(&counters[counter]);
        if sum != 0u {
            atomicAdd(&state[digit_total(0u, counter)], sum);
        }
    }
}
