// The first dispatch of every tree primitive: it classifies a tile's events, and lists the tile's
// survivors.
//
// `begin_tile(tile)` comes first. `list_survivors(tile, own, share) -> T` writes this thread's
// share of the list and, folding up, returns the tile's total.
param begin_tile, list_survivors;

import plan::{BACKWARDS, CLOSE, LEAF, LEAVES, OPEN, outline};
import kernel::basics::element_count;
import tile::tile::{ITEMS, strip_start};
import tree::nodes::{last_tile, Node, record_node};
import tree::spans::{along_walk, build_spans, own_place, set_span, share_of, span_at};
import tree::strips::{in_stream, items_in, Strip, strip_span, strip_word};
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
    outline::store(strip_word(tile, 0u), own.pushes);
    outline::store(strip_word(tile, 1u), own.pops | own.survivors);
    if tile == last_tile() {
        return;
    }

    set_span(LEAVES + own_place(), strip_span(own));
    build_spans();
    let span = span_at(1u);
    record_node(Node(0u, tile), span, list_survivors(tile, own, share_of(LEAVES + own_place())));
}
