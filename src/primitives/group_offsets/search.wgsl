// Reads the numbers of sorted keys' groups, and searches them for the start of a group.
import plan::{KEY_BITS, WAYS_FOR_FEW};
import kernel::basics::NONE;
import elements::array(view = plan::keys, BITS = KEY_BITS) as keys;
import bisect::bisect(Sought = Number, passes = is_below, WAYS = 2u) as halving;
import bisect::bisect(Sought = Number, passes = is_below, WAYS = WAYS_FOR_FEW) as cutting;

alias Number = u32;

// NONE stands for every number of more than 32 bits.
fn number_at(index: u32) -> Number {
    let key = keys::load(index);
    let shift = args.begin_bit % 32u;
    let low = (key[0] & args.low_mask) >> shift;
    @if(KEY_BITS == 64u) {
        let high = key[1] & args.high_mask;
        let across = select(NONE, low | ((high << 1u) << (31u - shift)), high >> shift == 0u);
        return select(across, high >> shift, args.begin_bit >= 32u);
    }
    @else return low;
}

fn is_below(number: Number, index: u32) -> bool { return number_at(index) < number; }
