// A tile is one workgroup's part of an array. Each of its threads holds a strip of ITEMS
// consecutive elements in registers.
import kernel::basics::{THREADS, divide_up, element_count, thread};
import plan::ITEMS;

const TILE = THREADS * ITEMS;

// There is one even for no elements.
fn tile_count() -> u32 { return max(divide_up(element_count(), TILE), 1u); }

// The index of this thread's first element.
fn strip_start(tile: u32) -> u32 { return tile * TILE + thread * ITEMS; }
