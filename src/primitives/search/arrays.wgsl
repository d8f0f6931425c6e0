// The ranks of the values that are sought, and of the sorted keys.
import plan::{ITEMS, KEY_BITS};
import order::order::{Key, rank_of};
import elements::array(view = plan::values, BITS = KEY_BITS) as values;
import elements::array(view = plan::keys, BITS = KEY_BITS) as keys;

// A thread's values, and an index into the keys for each.
alias Ranks = array<Key, ITEMS>;
alias Places = array<u32, ITEMS>;

fn value_at(index: u32) -> Key { return rank_of(values::load(index)); }
fn key_at(index: u32) -> Key { return rank_of(keys::load(index)); }
