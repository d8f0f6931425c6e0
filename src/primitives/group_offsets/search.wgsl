// The offsets of groups in sorted keys. Each thread searches for the start of one group, so the
// work is the same however the keys are spread and however many groups are empty. Neighbours probe
// the same keys until their last rounds, which the cache then serves.
import plan::{FEW_GROUPS, KEY_BITS, OUT_OF_RANGE, WAYS_FOR_FEW, offsets, status};
import kernel::basics::{THREADS, element_count, second_extent, thread};
import elements::array(view = plan::keys, BITS = KEY_BITS) as keys;
import bisect::bisect(Sought = Bits, passes = is_below, WAYS = 2u) as halving;
import bisect::bisect(Sought = Bits, passes = is_below, WAYS = WAYS_FOR_FEW) as cutting;

alias Bits = vec2u; // The low word first.

// A group's number, where it lies in a key.
fn bits_of(number: u32) -> Bits {
    let shift = args.begin_bit % 32u;
    let low = number << shift;
    return select(Bits(low, (number >> 1u) >> (31u - shift)), Bits(0u, low), args.begin_bit >= 32u);
}

fn is_below(sought: Bits, index: u32) -> bool {
    let key = keys::load(index);
    let low = key[0] & args.low_mask;
    @if(KEY_BITS == 64u) {
        let high = key[1] & args.high_mask;
        return select(high < sought.y, low < sought.x, high == sought.y);
    }
    @else return low < sought.x;
}

fn start_of(number: u32) -> u32 {
    // The range of bits may be too narrow for any key to have this number.
    if number > args.last_group {
        return element_count();
    }
    if second_extent() <= FEW_GROUPS {
        return cutting::first_failing(bits_of(number), 0u, element_count());
    }
    return halving::first_failing(bits_of(number), 0u, element_count());
}

fn work(group: u32) {
    let number = group * THREADS + thread;
    if number > second_extent() {
        return;
    }
    let start = start_of(number);
    offsets::store(number, start);
    if number == second_extent() && start < element_count() && status::is_bound() {
        status::store(0u, status::load(0u) | OUT_OF_RANGE);
    }
}
