// The bounds of ITEMS values at once, among the ranks that `rank_at(index)` gives. Their probes are
// in flight together.
param rank_at, WAYS;

import plan::{ITEMS, UPPER};
import order::order::{Key, precedes};
import search::arrays::{Places, Ranks};
import bisect::bisect(Sought = Key, passes = goes_before, WAYS)::{first_failing, narrow, remaining};

fn goes_before(value: Key, index: u32) -> bool {
    @if(UPPER) return !precedes(value, rank_at(index));
    @else return precedes(rank_at(index), value);
}

// Each value's bound lies in a window of `length` keys, or just after it.
fn bounds(ranks: Ranks, windows: Places, length: u32) -> Places {
    var values = ranks;
    var found = windows;
    @rolled for (var left = length + 1u; left > 1u; left = remaining(left)) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            found[k] = narrow(values[k], found[k], left);
        }
    }
    return found;
}
