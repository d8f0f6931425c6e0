// A tile is one workgroup's part of an array. Each of its threads holds a strip of ITEMS
// consecutive elements in registers.
//
// Folds always go by rising thread. If IS_REVERSED, the threads take the strips from the last one
// back, and so a kernel that also takes its tiles and items backwards folds from the end.
import kernel::basics::{THREADS, divide_up, element_count, thread};
import plan::{IS_REVERSED, ITEMS};

const TILE = THREADS * ITEMS;

// There is one even for no elements.
fn tile_count() -> u32 { return max(divide_up(element_count(), TILE), 1u); }

// Which of `count` things a fold takes in the nth place.
fn in_turn(nth: u32, count: u32) -> u32 {
    @if(IS_REVERSED) return count - 1u - nth;
    @else return nth;
}

fn own_strip() -> u32 { return in_turn(thread, THREADS); }

// The index of this thread's first element.
fn strip_start(tile: u32) -> u32 { return tile * TILE + own_strip() * ITEMS; }
