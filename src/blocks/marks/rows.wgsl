// Marks the first element of each row.
import tile::tile::{ITEMS, strip_start};
import marks::masks::live_items;

fn find_marks(tile: u32) -> u32 {
    let column = strip_start(tile) % args.row_length;
    var marks = 0u;
    let first = select(args.row_length - column, 0u, column == 0u);
    @rolled for (var item = first; item < ITEMS; item += min(args.row_length, ITEMS)) {
        marks |= 1u << item;
    }
    return marks & live_items(tile);
}
