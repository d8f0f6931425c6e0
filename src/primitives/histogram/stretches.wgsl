// The layout of a partitioned input. A window is COUNTERS consecutive slots. In `sorted` each tile
// has its elements in the order of their windows, as 16-bit slots within those. What a tile has of
// a window is a stretch.
//
// The view `starts` has a row for each tile, with the start of each stretch and the end of the
// last. A first row has the sums of the others, and so counts the elements before each window.
import plan::{COUNTERS, PARTITION_TILE as TILE};
import kernel::basics::element_count;

// The last elements of an array may be out of the reach of whole loads.
const MARGIN = 256u;

// The elements after these tiles are not partitioned.
fn tile_count() -> u32 { return (max(element_count(), MARGIN) - MARGIN) / TILE; }

fn window_count() -> u32 { return args.bins / COUNTERS + 1u; }

fn start_cell(tile: u32, window: u32) -> u32 {
    return (tile + 1u) * (window_count() + 1u) + window;
}
