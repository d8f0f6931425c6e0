// A thread's own stack, as it walks its strip. Its entries are the `values` of steps that pushed.
import plan::SELECTS;
import kernel::basics::lowest_bit;
import user::{T, identity};
import tile::tile::ITEMS;
import tree::strips::{choose, has, values};

// A bit for each step that is on the stack. The latest step has the lowest.
var<private> stacked: u32;

// An index that varies puts an array in memory, so a long strip has this copy there. One that
// SELECTS goes over all its earlier steps instead.
var<private> saved: array<T, ITEMS>;

// Ends every step, once it has its value.
fn push(step: u32, pushes: bool) {
    stacked = 2u * stacked + u32(pushes);
    if !SELECTS && pushes {
        saved[step] = values[step];
    }
}

fn pop(pops: bool) { stacked &= stacked - u32(pops); }

// The top entry, if there is one and it is wanted, and otherwise the identity.
fn top(step: u32, is_wanted: bool) -> T {
    let entries = select(0u, stacked, is_wanted);
    var value = identity();
    @if(SELECTS) @unroll for (var earlier = 0u; earlier < ITEMS - 1u; earlier++) {
        if earlier < step {
            value = choose(value, values[earlier], has(entries, step - 1u - earlier));
        }
    }
    @else if entries != 0u {
        value = saved[step - 1u - lowest_bit(entries)];
    }
    return value;
}
