// How the last dispatch of every tree primitive begins: each thread finds the stack entries that
// its strip pops, and the one under them. Each is a survivor of another strip, or outside the tile.
//
// tree::resolve calls the primitive, which calls `survey`.
import plan::{BACKWARDS, FOLDS};
import kernel::basics::{NONE, THREADS, highest_bit, thread};
import tile::tile::ITEMS;
import tree::nodes::{among_tiles, last_tile};
import tree::spans::{
    SPAN_WORDS, board_load, board_store, build_spans, ignore, join_spans, largest_before, own_place,
    span_at, staged_span,
};
import tree::strips::{has, lowest, Strip, strip_span};
import tree::search(span_of = staged_span, pass_over = ignore) as among_strips;

// An entry of the stack: the highest of the survivors `rest` of the strip at `place`. If that is
// OUTSIDE, `rest` is the entry's rank from the top of the stack at the tile's start.
struct Cursor { place: u32, rest: u32 }
const OUTSIDE = NONE;

// A slot names one of a thread's `values`. Only a fold needs room for the last.
const STRIP_SLOTS = ITEMS + u32(FOLDS);

var<workgroup> links: array<Cursor, THREADS>; // The entry under each strip's survivors.

// The slot of the entry that each step pops, and then of the link. It is the step's own slot if
// that entry is outside, or if there is none.
var<private> sources: array<u32, ITEMS + 1u>;

struct Survey {
    unmatched: u32,  // The pops that reach under the strip's start,
    outer: u32,      // those of them that reach under the tile's,
    first_rank: u32, // and the rank of the first entry outside.
    link: Cursor,
}

fn own_slot(step: u32) -> u32 { return own_place() * STRIP_SLOTS + step; }
fn slot_of(entry: Cursor) -> u32 { return entry.place * STRIP_SLOTS + highest_bit(entry.rest); }

// The strips' survivors lie on the board, after the spans.
fn survivors_of(place: u32) -> u32 { return board_load(SPAN_WORDS + place); }

// The entry that a strip's pops uncover.
fn find_link(own: Strip) -> Cursor {
    let entry = among_strips::find(largest_before(own_place()), strip_span(own).pops);
    if entry.leaf == NONE {
        return Cursor(OUTSIDE, entry.rank);
    }
    return Cursor(entry.leaf, lowest(survivors_of(entry.leaf), entry.height + 1u));
}

// Each push that does not survive takes the first pop after it that is still free.
fn unmatched_pops(own: Strip) -> u32 {
    var pops = own.pops;
    @rolled for (var rest = own.pushes ^ own.survivors; rest != 0u; rest &= rest - 1u) {
        pops &= pops - (rest & (0u - rest));
    }
    return pops;
}

// Goes down the stack from its top, along the links of other strips.
fn trace_sources(found: ptr<function, Survey>, previous_survivors: u32) {
    var entry = Cursor(own_place() - 1u, previous_survivors);
    if entry.place != OUTSIDE && entry.rest == 0u {
        entry = links[entry.place];
    }
    var inner = 0u;
    @unroll for (var step = 0u; step < ITEMS; step++) {
        let pops = has((*found).unmatched, step) && entry.place != OUTSIDE;
        sources[step] = select(own_slot(step), slot_of(entry), pops);
        inner |= u32(pops) << step;
        entry.rest ^= u32(pops) << (highest_bit(entry.rest) % 32u);
        if pops && entry.rest == 0u {
            entry = links[entry.place];
        }
    }
    sources[ITEMS] = select(slot_of(entry), own_slot(ITEMS), entry.place == OUTSIDE);
    (*found).outer = (*found).unmatched ^ inner;
    (*found).first_rank = entry.rest;
}

// The stage must be free. Afterwards the board still holds the spans, but nothing here needs them.
fn survey(tile: u32, own: Strip) -> Survey {
    board_store(SPAN_WORDS + own_place(), own.survivors);
    build_spans(strip_span(own));

    if tile == last_tile() && thread == 0u && plan::unmatched::is_bound() {
        let whole = join_spans(among_tiles::span_before(tile), span_at(1u));
        plan::unmatched::store(u32(BACKWARDS), whole.pushes);
        plan::unmatched::store(u32(!BACKWARDS), whole.pops);
    }

    var found = Survey(unmatched_pops(own), 0u, 0u, find_link(own));
    links[own_place()] = found.link;
    let previous_survivors = survivors_of(max(own_place(), 1u) - 1u);
    workgroupBarrier();

    trace_sources(&found, select(previous_survivors, 0u, own_place() == 0u));
    return found;
}
