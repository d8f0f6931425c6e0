// The first dispatch of every tree primitive: it classifies a tile's events, and lists the tile's
// survivors.
//
// `begin_tile(tile)` comes first. `list_survivors(tile, own, share) -> T` writes this thread's
// share of the list and, folding up, returns the tile's total.
param begin_tile, list_survivors;

import plan::{BACKWARDS, CLOSE, LEAF, OPEN};
import kernel::basics::{element_count, thread};
import tile::tile::{ITEMS, strip_start};
import tree::nodes::{TOTAL, last_tile, record_span, record_value, tile_node};
import tree::spans::{along_walk, build_spans, own_share, span_at};
import tree::strips::{in_stream, items_in, record_strip, Strip, strip_span};
@if(plan::MONOID_CLASSIFIES) import user::classify;
@else import classifier::classify;
@if(plan::STAGES_EVENTS)
import tile::reader(view = plan::events, BITS = plan::EVENT_BITS) as events;
@else import tree::events;

fn classify_strip(tile: u32) -> Strip {
    events::fetch(in_stream(tile), element_count());
    let first_index = args.first_index + strip_start(in_stream(tile));
    let items = items_in(tile);

    // Against the walk, a push survives if no pop is waiting for it.
    var own = Strip(0u, 0u, 0u);
    var waiting = 0;
    @unroll for (var back = 0u; back < ITEMS; back++) {
        let step = ITEMS - 1u - back;
        let item = along_walk(step, ITEMS);
        var kind = LEAF;
        if item < items {
            let event = plan::Event_unpack(events::item(item));
            kind = classify(event, first_index + item);
        }
        if kind == select(OPEN, CLOSE, BACKWARDS) {
            own.pushes |= 1u << step;
            waiting--;
        }
        if kind == select(CLOSE, OPEN, BACKWARDS) {
            own.pops |= 1u << step;
            waiting++;
        }
        if waiting < 0 {
            own.survivors |= 1u << step;
            waiting = 0;
        }
    }
    return own;
}

fn work(tile: u32) {
    if tile > last_tile() {
        return;
    }
    begin_tile(tile);
    let own = classify_strip(tile);
    record_strip(tile, own);

    let node = tile_node(tile);
    build_spans(strip_span(own));
    if thread == 0u {
        record_span(node, span_at(1u));
    }
    if tile == last_tile() {
        return;
    }
    let total = list_survivors(tile, own, own_share(strip_span(own)));
    if BACKWARDS && thread == 0u {
        record_value(node, TOTAL, total);
    }
}
