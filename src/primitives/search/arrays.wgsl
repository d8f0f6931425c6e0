// The ranks of the values that are sought and of the sorted keys, and the test between them.
import plan::{KEY_BITS, UPPER};
import order::order::{Key, precedes, rank_of};
import elements::array(view = plan::values, BITS = KEY_BITS) as values;
import elements::array(view = plan::keys, BITS = KEY_BITS) as keys;

fn value_at(index: u32) -> Key { return rank_of(values::load(index)); }
fn key_at(index: u32) -> Key { return rank_of(keys::load(index)); }

// Whether a key counts towards a value's bound.
fn counts(value: Key, key: Key) -> bool {
    @if(UPPER) return !precedes(value, key);
    @else return precedes(key, value);
}

fn key_counts(value: Key, index: u32) -> bool { return counts(value, key_at(index)); }
