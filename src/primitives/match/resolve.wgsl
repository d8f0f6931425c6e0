// The last dispatch of match. An entry's value is its index, which within the tile is its slot.
import plan::closes;
import kernel::basics::{NONE, element_count, highest_bit, thread};
import user::{identity, T_pack};
import tile::tile::{ITEMS, TILE, strip_start};
import tree::nodes::among_tiles;
import tree::spans::join_spans;
import tree::strips::{has, Strip, values};
import tree::survey::{among_strips, sources, survey};
import tree::entries::ENTRIES;
import tree::outside;
import tree::resolve(resolve)::{store_results, work};
import tile::writer(view = plan::depths, BITS = 32u) as depths;

// An event's parent is the innermost open of its strip, or else the next entry to be popped.
fn find_parents(tile: u32, own: Strip, unmatched: u32) {
    var next_popped = values[ITEMS];
    @unroll for (var back = 0u; back < ITEMS; back++) {
        let step = ITEMS - 1u - back;
        next_popped = select(next_popped, values[step], has(unmatched, step));
        values[step] = next_popped;
    }
    var opens = 0u;
    @unroll for (var step = 0u; step < ITEMS; step++) {
        let innermost = highest_bit(opens);
        values[step] = select(strip_start(tile) + innermost, values[step], opens == 0u);
        opens &= ~(u32(has(own.pops, step)) << (innermost % 32u));
        opens |= own.pushes & (1u << step);
    }
}

fn store_closes(tile: u32, own: Strip) {
    @unroll for (var step = 0u; step < ITEMS; step++) {
        if has(own.pops, step) && values[step] != NONE {
            closes::store(values[step], strip_start(tile) + step);
        }
    }
}

// Needs the survey's spans.
fn depth_before_strip(tile: u32) -> u32 {
    return join_spans(among_tiles::span_before(tile), among_strips::span_before(thread)).pushes;
}

fn store_depths(tile: u32, own: Strip, first_depth: u32) {
    var depth = first_depth;
    @unroll for (var step = 0u; step < ITEMS; step++) {
        depth -= u32(has(own.pops, step) && depth > 0u);
        depths::put(step, T_pack(depth));
        depth += u32(has(own.pushes, step));
    }
    workgroupBarrier();
    depths::flush(tile, element_count());
}

fn resolve(tile: u32, own: Strip) {
    outside::request(tile);
    let found = survey(tile, own);
    outside::offer(identity());
    workgroupBarrier();
    var first_depth = 0u;
    if plan::depths::is_bound() {
        first_depth = depth_before_strip(tile);
    }
    @unroll for (var step = 0u; step < ENTRIES; step++) {
        values[step] = tile * TILE + sources[step];
    }
    outside::deliver(tile, found, identity());
    find_parents(tile, own, found.unmatched);

    if closes::is_bound() {
        store_closes(tile, own);
    }
    store_results(tile);
    if plan::depths::is_bound() {
        store_depths(tile, own, first_depth);
    }
}
