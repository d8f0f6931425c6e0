// Fetches a tile of segments whose heads are marked by flags, keys or rows. The first element is
// always a head. `prepare_keys(tile, marks)` is called while the input is on its way.
param prepare_keys;

import kernel::basics::element_count;
import tile::tile::strip_start;
import marks::masks::live_items;
import segments::input::input;
import segments::strip::{Strip, own};
@if(plan::BY_FLAGS) import marks::flags::find_marks;
@elif(plan::BY_KEYS) import marks::keys::find_marks;
@else import marks::rows::find_marks;

fn fetch_strip(tile: u32) {
    let marks = find_marks(tile);
    input::request(tile, element_count());
    prepare_keys(tile, marks);
    input::receive(tile, element_count());
    let live = live_items(tile);
    own = Strip(tile, live, marks | (u32(strip_start(tile) == 0u) & live));
}
