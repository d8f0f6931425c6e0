// A strip has at most 32 items, so a set of them is one word. marks::flags, keys, predicate and
// rows each have one way to pick such a set: `find_marks(tile) -> u32`, which the whole workgroup
// calls.
import kernel::basics::element_count;
import tile::tile::{ITEMS, strip_start};

const ALL_ITEMS = 0xffffffffu >> (32u - ITEMS);

fn has_item(items: u32, item: u32) -> bool { return (items & (1u << item)) != 0u; }

// The items of this thread's strip that lie before the element `end`.
fn items_before(tile: u32, end: u32) -> u32 {
    let items = min(end - min(end, strip_start(tile)), ITEMS);
    return select((1u << (items % 32u)) - 1u, ~0u, items == 32u);
}

fn live_items(tile: u32) -> u32 { return items_before(tile, element_count()); }
