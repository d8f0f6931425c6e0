// The frame of the last dispatch of every tree primitive. `resolve(tile, own)` ends in
// `store_results`.
param resolve;

import plan::{OUT_BITS, outline};
import kernel::basics::{NONE, element_count};
import tile::tile::{ITEMS, strip_start};
import tree::nodes::{last_tile, node_span};
import tree::spans::{along_walk, own_place};
import tree::strips::{in_stream, items_in, Strip, strip_word, values};
import tree::survey::{earlier_node, earlier_span};
import tile::writer(view = plan::output, BITS = OUT_BITS) as output;

// Finishes `values` and stores them.
fn store_results(tile: u32) {
    let first_index = args.first_index + strip_start(in_stream(tile));
    let items = items_in(tile);
    @unroll for (var item = 0u; item < ITEMS; item++) {
        var words: array<u32, user::Out_WORDS>;
        if item < items {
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
    let pushes = outline::load(strip_word(tile, 0u));
    let marked = outline::load(strip_word(tile, 1u));
    let node = earlier_node(tile, own_place());
    if node.index != NONE {
        earlier_span = node_span(node);
    }
    resolve(tile, Strip(pushes, marked & ~pushes, marked & pushes));
}
