// Marks the elements that the caller's `keep` accepts, and leaves them fetched in the tile::reader
// `input`. It sees no element past the count.
param input;

import kernel::basics::element_count;
import tile::tile::{ITEMS, strip_start};
import marks::masks::{ALL_ITEMS, has_item, live_items};

fn mark_item(tile: u32, item: u32) -> u32 {
    let index = args.first_index + strip_start(tile) + item;
    return select(0u, 1u << item, user::keep(user::In_unpack(input::item(item)), index));
}

fn find_marks(tile: u32) -> u32 {
    input::fetch(tile, element_count());
    let live = live_items(tile);
    var marks = 0u;
    if live == ALL_ITEMS {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            marks |= mark_item(tile, item);
        }
    } else {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            if has_item(live, item) {
                marks |= mark_item(tile, item);
            }
        }
    }
    return marks;
}
