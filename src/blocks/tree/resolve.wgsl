// The frame of the last dispatch of every tree primitive. `resolve(tile, own)` ends in
// `store_results`.
param resolve;

import plan::{IS_BUILT_IN, OUT_BITS};
import kernel::basics::element_count;
import tile::tile::{ITEMS, strip_start};
import tree::links::prepare_to_locate;
import tree::nodes::last_tile;
import tree::spans::along_walk;
import tree::strips::{in_stream, items_in, load_strip, Strip, values};
import tile::writer(view = plan::output, BITS = OUT_BITS) as output;

// Finishes `values` and stores them.
fn store_results(tile: u32) {
    let first_index = args.first_index + strip_start(in_stream(tile));
    let items = items_in(tile);
    @unroll for (var item = 0u; item < ITEMS; item++) {
        var words: array<u32, user::Out_WORDS>;
        // The caller's `finish` may write, so it sees only results that exist.
        if IS_BUILT_IN || item < items {
            words = user::Out_pack(
                user::finish(values[along_walk(item, ITEMS)], first_index + item));
        }
        output::put(item, words);
    }
    workgroupBarrier();
    output::flush(in_stream(tile), element_count());
}

fn work(group: u32) {
    if group > last_tile() {
        return;
    }
    // The tiles that were summarized last are the likeliest to be in the cache.
    let tile = last_tile() - group;

    // The branch keeps these loads together. An empty stream can do without them.
    var own: Strip;
    if element_count() > 0u {
        own = load_strip(tile);
        prepare_to_locate(tile);
    }
    resolve(tile, own);
}
