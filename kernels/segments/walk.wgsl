// Takes a fold through this thread's run, in order, with `NAME(item, is_live, folded) -> user_T`.
//
// Unless NAME_SKIPS_DEAD, every item counts as live, which saves a test for each.
//
// Where `lift` may load from buffers, a whole run has a path without branches, so that those loads
// overlap. Elsewhere a second path would only cost registers.
fn NAME_over_run(before: user_T) -> user_T {
    var folded = before;
    if !NAME_SKIPS_DEAD || (GATHERS && own.live == ALL_ITEMS) {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            folded = NAME(item, true, folded);
        }
    } else {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            folded = NAME(item, has_item(own.live, item), folded);
        }
    }
    return folded;
}
