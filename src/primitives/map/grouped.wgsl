// A map between elements of one size, of up to 16 bytes. Each thread takes ITEMS groups of them,
// straight from memory. It suits functions that use no storage buffer of the caller's.
import plan::{IN_BITS, ITEMS};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import map::functions::{finished, input, lifted};
import elements::groups(view = input, BITS = IN_BITS) as source;
import elements::groups(view = plan::output, BITS = IN_BITS) as destination;
import source::GROUP;

const TILE_GROUPS = THREADS * ITEMS;

// The caller's WGSL sees only the first `live` elements.
fn mapped(group: vec4u, index: u32, live: u32) -> vec4u {
    var results: vec4u;
    @unroll for (var nth = 0u; nth < GROUP; nth++) {
        if nth < live {
            let element = index * GROUP + nth;
            let words = finished(lifted(source::item(group, nth), element), element);
            results = destination::with_item(results, nth, words);
        }
    }
    return results;
}

fn work(tile: u32) {
    let count = element_count();
    let groups = divide_up(count, GROUP);
    if tile >= divide_up(groups, TILE_GROUPS) {
        return;
    }
    let first = tile * TILE_GROUPS + thread;
    let end = (tile + 1u) * TILE_GROUPS;
    if end <= min(source::whole_groups(count), destination::whole_groups(count)) {
        var loaded: array<vec4u, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            loaded[k] = source::load(first + k * THREADS);
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let index = first + k * THREADS;
            destination::store(index, mapped(loaded[k], index, GROUP));
        }
        return;
    }
    @rolled for (var index = first; index < min(end, groups); index += THREADS) {
        let results = mapped(source::load_ragged(index, count), index, count - index * GROUP);
        destination::store_ragged(index, results, count);
    }
}
