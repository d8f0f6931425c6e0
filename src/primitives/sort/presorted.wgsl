// Where the sample was in order, checks that all keys are, and moves them to the output meanwhile.
// If they are not, that is overwritten. Equal keys of a falling array keep their order.
import plan::{ITEMS, state};
import kernel::basics::{THREADS, element_count, thread};
import sortable::sortable::is_below;
import sort::arrays::{key_source, move_item, value_at};
import sort::digits::bits_of;
import sort::state::OUT_OF_ORDER;

const BATCH = (ITEMS + 1u) / 2u;

// How many keys next to this one, on one side, equal it. Steps double, and then halve.
fn equal_keys(index: u32, bits: vec2u, room: u32, direction: u32) -> u32 {
    var equal = 0u;
    var grows = true;
    @rolled for (var step = 1u; step != 0u; step = select(step / 2u, 2u * step, grows)) {
        let other = index + direction * min(equal + step, room);
        let is_equal = equal + step <= room && all(bits_of(key_source::get(other)) == bits);
        equal += select(0u, step, is_equal);
        grows &= is_equal;
    }
    return equal;
}

fn move_presorted(group: u32, groups: u32, falls: bool) {
    let last = element_count() - 1u;
    let stride = groups * THREADS * BATCH;
    var is_in_order = true;
    var first = group * THREADS * BATCH + thread;
    @rolled for (; first <= last && is_in_order; first += stride) {
        var keys: array<vec2u, BATCH>;
        var values: array<vec2u, BATCH>;
        var tied = 0u;
        @unroll for (var k = 0u; k < BATCH; k++) {
            let index = min(first + k * THREADS, last);
            keys[k] = key_source::get(index);
            let own = bits_of(keys[k]);
            let previous = bits_of(key_source::get(max(index, 1u) - 1u));
            let next = bits_of(key_source::get(min(index + 1u, last)));
            is_in_order &= !select(is_below(next, own), is_below(own, next), falls);
            tied |= u32(falls & (all(own == previous) | all(own == next))) << k;
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            values[k] = value_at(min(first + k * THREADS, last));
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            let index = first + k * THREADS;
            if index <= last && (tied >> k) % 2u == 0u {
                move_item(select(index, last - index, falls), keys[k], values[k]);
            }
        }
        @rolled for (var index = first; tied != 0u && index <= last; index += THREADS) {
            if tied % 2u != 0u {
                let key = key_source::get(index);
                let earlier = equal_keys(index, bits_of(key), index, ~0u);
                let later = equal_keys(index, bits_of(key), last - index, 1u);
                move_item(min(last - index - later + earlier, last), key, value_at(index));
            }
            tied /= 2u;
        }
    }
    if !is_in_order {
        atomicStore(&state[OUT_OF_ORDER], 1u);
    }
}
