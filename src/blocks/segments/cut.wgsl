// In a long array, finds where each link but the first starts: an element and an offset, in `cuts`.
// Each thread places one cut among those of the other kind. An offset goes with the element that it
// points to.
//
// Offsets that decrease may leave some of `cuts` unwritten, so its readers trust nothing.
import plan::{SEARCH_BITS, cuts, offsets};
import kernel::basics::{THREADS, element_count, thread};
import segments::links::{LINK_OFFSETS, TILE, element_tiles, link_count, segment_count};
import bisect::bisect(Sought = Index, passes = is_below, WAYS = 1u << SEARCH_BITS)::first_failing;

alias Index = u32;

fn is_below(element: Index, offset: u32) -> bool { return offsets::load(offset) < element; }

fn store_cut(link: u32, element: u32, offset: u32) {
    cuts::store(2u * link, element);
    cuts::store(2u * link + 1u, offset);
}

fn work(group: u32) {
    let cut = group * THREADS + thread + 1u;
    let tiles = element_tiles();
    if cut < tiles {
        let offset = first_failing(cut * TILE, 0u, segment_count() + 1u);
        store_cut(cut + (max(offset, 1u) - 1u) / LINK_OFFSETS, cut * TILE, offset);
    } else if cut < link_count() {
        let batch = cut - tiles + 1u;
        let element = min(offsets::load(batch * LINK_OFFSETS), element_count());
        store_cut(batch + min(element / TILE, tiles - 1u), element, batch * LINK_OFFSETS);
    }
}
