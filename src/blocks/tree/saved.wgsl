// A thread's own stack, for the brackets that pair up within its strip.
import plan::SELECTS;
import user::{T, identity};
import tile::tile::ITEMS;
import tree::strips::choose;

const MOST_SAVED = (ITEMS + 1u) / 2u;

var<private> saved: array<T, MOST_SAVED>;
var<private> saved_count: u32;

// An index that varies puts an array in memory. With SELECTS, a short one stays in registers: each
// step goes over the few heights that its place in the strip allows.
fn save(step: u32, value: T, pushes: bool) {
    if SELECTS {
        @unroll for (var height = 0u; height < MOST_SAVED; height++) {
            if height <= step && step + height + 2u <= ITEMS {
                saved[height] = choose(saved[height], value, saved_count == height);
            }
        }
    } else if pushes {
        saved[saved_count] = value;
    }
    saved_count += u32(pushes);
}

// Unless the step pops, the result is some value of the monoid.
fn restore(step: u32, pops: bool) -> T {
    saved_count -= u32(pops);
    var value = identity();
    if SELECTS && step > 0u {
        value = saved[0];
        @unroll for (var height = 1u; height < MOST_SAVED; height++) {
            if height < step && step + height < ITEMS {
                value = choose(value, saved[height], select(0u, saved_count, pops) == height);
            }
        }
    } else if !SELECTS && pops {
        value = saved[saved_count];
    }
    return value;
}
