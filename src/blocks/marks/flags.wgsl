// Marks the elements whose flag is not zero.
import kernel::basics::element_count;
import tile::tile::ITEMS;
import marks::masks::live_items;
import tile::reader(view = plan::flags, BITS = plan::FLAG_BITS) as flags;

fn find_marks(tile: u32) -> u32 {
    flags::fetch(tile, element_count());
    var marks = 0u;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        marks |= select(0u, 1u << item, flags::item(item)[0] != 0u);
    }
    return marks & live_items(tile);
}
