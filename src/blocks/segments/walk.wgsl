// Takes a fold through this thread's strip, in order, with
// `step(item, is_live, folded) -> user::T`.
//
// Unless SKIPS_DEAD, every item counts as live, which saves a test for each.
//
// If it HAS_WHOLE_PATH, a strip with no dead items has a second path without the tests. That
// costs registers, but lets the loads of a `lift` that GATHERS from buffers overlap.
param step, SKIPS_DEAD, HAS_WHOLE_PATH;

import tile::tile::{ITEMS, in_turn};
import marks::masks::{ALL_ITEMS, has_item};
import segments::strip::own;

fn walk(before: user::T) -> user::T {
    var folded = before;
    if !SKIPS_DEAD || (HAS_WHOLE_PATH && own.live == ALL_ITEMS) {
        @unroll for (var nth = 0u; nth < ITEMS; nth++) {
            folded = step(in_turn(nth, ITEMS), true, folded);
        }
    } else {
        @unroll for (var nth = 0u; nth < ITEMS; nth++) {
            let item = in_turn(nth, ITEMS);
            folded = step(item, has_item(own.live, item), folded);
        }
    }
    return folded;
}
