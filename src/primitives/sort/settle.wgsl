// Finishes keys that the passes have sorted by their top bits alone. Few keys share those, so each
// finds its place by looking at its neighbours. A longer run that is out of order is left as it
// is, and calls up the passes that sort by every place.
import plan::{HAS_VALUES, ITEMS, MAX_GROUPS, state};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import sort::arrays::{key_destination, key_source, value_destination, value_source};
import sortable::sortable::{is_below, sortable};
import sort::state::{SETTLES, UNSETTLED, leading_places, pass_orders};

const MAX_RUN = 64u;

fn key_at(index: u32) -> vec2u { return sortable(key_source::get(index)); }

fn settled_index(index: u32, key: vec2u, count: u32) -> u32 {
    let unsorted_bits = 32u - 8u * leading_places(count);
    var settled = index;
    var first = index;
    var end = index + 1u;
    @rolled for (; first > 0u && end - first <= MAX_RUN; first--) {
        let other = key_at(first - 1u);
        if (other.y ^ key.y) >> unsorted_bits != 0u {
            break;
        }
        settled -= u32(is_below(key, other));
    }
    @rolled for (; end < count && end - first <= MAX_RUN; end++) {
        let other = key_at(end);
        if (other.y ^ key.y) >> unsorted_bits != 0u {
            break;
        }
        settled += u32(is_below(other, key));
    }
    if end - first <= MAX_RUN {
        return settled;
    }
    if index > 0u && is_below(key, key_at(index - 1u)) {
        atomicStore(&state[UNSETTLED], 1u);
    }
    return index;
}

fn work(group: u32) {
    let count = element_count();
    let groups = min(divide_up(count, THREADS * ITEMS), MAX_GROUPS);
    if group >= groups || atomicLoad(&state[pass_orders(args.pass_index)]) != SETTLES {
        return;
    }
    let stride = groups * THREADS * ITEMS;
    @rolled for (var first = group * THREADS * ITEMS + thread; first < count; first += stride) {
        var keys: array<vec2u, ITEMS>;
        var values: array<vec2u, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            keys[k] = key_source::get(min(first + k * THREADS, count - 1u));
            if HAS_VALUES {
                values[k] = value_source::get(min(first + k * THREADS, count - 1u));
            }
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if first + k * THREADS < count {
                let index = settled_index(first + k * THREADS, sortable(keys[k]), count);
                key_destination::set(index, keys[k]);
                if HAS_VALUES {
                    value_destination::set(index, values[k]);
                }
            }
        }
    }
}
