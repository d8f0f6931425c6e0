// Finds where each link but the first starts: an element and an offset, in `cuts`. Each thread
// places one cut among those of the other kind. An offset goes with the element that it points to.
//
// Offsets that decrease may leave some of `cuts` unwritten, so its readers trust nothing.
import plan::{SEARCH_BITS, cuts, offsets};
import kernel::basics::{THREADS, element_count, highest_bit, thread};
import segments::links::{LINK_OFFSETS, TILE, element_tiles, link_count, segment_count};

// The number of offsets below `element`. Each round has its loads in flight together.
fn offsets_below(element: u32) -> u32 {
    let end = segment_count() + 1u;
    var below = 0u;
    var step = 1u << (highest_bit(end) / SEARCH_BITS * SEARCH_BITS);
    for (; step > 0u; step >>= SEARCH_BITS) {
        var steps = 0u;
        @unroll for (var k = 1u; k < 1u << SEARCH_BITS; k++) {
            let fits = k <= (end - below) / step;
            let probe = offsets::load(select(end, below + k * step, fits) - 1u);
            steps += u32(fits & (probe < element));
        }
        below += steps * step;
    }
    return below;
}

fn store_cut(link: u32, element: u32, offset: u32) {
    cuts::store(2u * link, element);
    cuts::store(2u * link + 1u, offset);
}

fn work(group: u32) {
    let cut = group * THREADS + thread + 1u;
    let tiles = element_tiles();
    if cut < tiles {
        let offset = offsets_below(cut * TILE);
        store_cut(cut + (max(offset, 1u) - 1u) / LINK_OFFSETS, cut * TILE, offset);
    } else if cut < link_count() {
        let batch = cut - tiles + 1u;
        let element = min(offsets::load(batch * LINK_OFFSETS), element_count());
        store_cut(batch + min(element / TILE, tiles - 1u), element, batch * LINK_OFFSETS);
    }
}
