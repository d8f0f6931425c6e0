// A map in which each thread takes a strip of consecutive elements, so that elements of any size
// move in whole quads. It suits functions that use no storage buffer of the caller's.
import plan::{HAS_WGSL, IN_BITS, OUT_BITS};
import kernel::basics::element_count;
import map::functions::{Out, finished, input, lifted};
import tile::tile::{ITEMS, strip_start, tile_count};
import tile::reader(view = input, BITS = IN_BITS) as reader;
import tile::writer(view = plan::output, BITS = OUT_BITS) as writer;

fn work(tile: u32) {
    if tile >= tile_count() {
        return;
    }
    reader::fetch(tile, element_count());
    let live = element_count() - min(element_count(), strip_start(tile));
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let index = strip_start(tile) + item;
        var words: Out;
        // The caller's WGSL never sees an element past the count.
        if !HAS_WGSL || item < live {
            words = finished(lifted(reader::item(item), index), index);
        }
        writer::put(item, words);
    }
    writer::flush(tile, element_count());
}
