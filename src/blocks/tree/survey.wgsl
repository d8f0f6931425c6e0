// How the last dispatch of every tree primitive begins: each thread finds the stack entries that
// its strip pops, and the one under them. Each is a survivor of another strip, or outside the tile.
//
// tree::resolve calls the primitive, which calls `survey`.
import plan::{BACKWARDS, FOLDS, LEAVES, RADIX_BITS};
import kernel::basics::{NONE, THREADS, highest_bit, thread};
import user::T;
import tile::tile::ITEMS;
import tree::nodes::{RADIX, last_tile, Node, scan_contexts};
import tree::spans::{build_spans, own_place, set_span, share_of, Span, span_at};
import tree::strips::{has, lowest, Strip, strip_span};

// The tree of spans has a row for the nodes that make up the walk so far, and one for the strips.
const BEFORE_TILE = 2u;
const IN_TILE = 3u;

// An entry of the stack: the highest of the survivors `rest` of the strip at `place`. If that is
// OUTSIDE, `rest` is the entry's rank from the top of the stack at the tile's start.
struct Cursor { place: u32, rest: u32 }
const OUTSIDE = NONE;

// A slot names one of a thread's `values`. Only a fold needs room for the last.
const STRIP_SLOTS = ITEMS + u32(FOLDS);

var<workgroup> survivors_of: array<u32, THREADS>;
var<workgroup> links: array<Cursor, THREADS>; // The entry under each strip's survivors.
var<workgroup> firsts: array<u32, THREADS>;   // Of each earlier node's share.
var<workgroup> carried: array<T, THREADS>;    // Each earlier node's context.

var<private> earlier_span: Span; // Of this thread's earlier node.

// The slot of the entry that each step pops, and then of the link. It is the step's own slot if
// that entry is outside, or if there is none.
var<private> sources: array<u32, ITEMS + 1u>;

struct Survey {
    unmatched: u32,    // The pops that reach under the strip's start,
    outer: u32,        // those of them that reach under the tile's,
    first_rank: u32,   // and the rank of the first entry outside.
    link: Cursor,
    held: u32,         // The height of the stack at the tile's start.
    all_contexts: T,
}

fn strip_leaf() -> u32 { return LEAVES + THREADS + own_place(); }
fn own_slot(step: u32) -> u32 { return own_place() * STRIP_SLOTS + step; }
fn slot_of(entry: Cursor) -> u32 { return entry.place * STRIP_SLOTS + highest_bit(entry.rest); }

// The walk before a tile is the earlier siblings of the tile and of each of its ancestors. Each
// level has RADIX - 1 places, and the top level all that are left, which spares a dispatch.
fn earlier_node(tile: u32, place: u32) -> Node {
    var top = 0u;
    @rolled for (; last_tile() >> (top * RADIX_BITS) > THREADS - top * (RADIX - 1u); top++) {}
    let level = min((THREADS - 1u - place) / (RADIX - 1u), top);
    let ancestor = tile >> (level * RADIX_BITS);
    var index = place;
    if level < top {
        index = ancestor - ancestor % RADIX + place + (level + 1u) * (RADIX - 1u) - THREADS;
    }
    return Node(level, select(NONE, index, index < ancestor));
}

// Climbs until an earlier sibling holds the entry that this strip's pops uncover, and descends to
// it.
fn find_link() -> Cursor {
    var fork = strip_leaf();
    var rank = span_at(fork).pops;
    @rolled for (; fork != IN_TILE; fork /= 2u) {
        if fork % 2u == 1u {
            let sibling = span_at(fork - 1u);
            if rank < sibling.pushes {
                break;
            }
            rank += sibling.pops - sibling.pushes;
        }
    }
    if fork == IN_TILE {
        return Cursor(OUTSIDE, rank);
    }
    @rolled for (fork -= 1u; fork < LEAVES;) {
        fork = 2u * fork + 1u;
        let later = span_at(fork);
        if rank >= later.pushes {
            rank += later.pops - later.pushes;
            fork--;
        }
    }
    let place = fork - LEAVES - THREADS;
    return Cursor(place, lowest(survivors_of[place], countOneBits(survivors_of[place]) - rank));
}

// Each push that does not survive takes the first pop after it that is still free.
fn unmatched_pops(own: Strip) -> u32 {
    var pops = own.pops;
    @rolled for (var rest = own.pushes ^ own.survivors; rest != 0u; rest &= rest - 1u) {
        pops &= pops - (rest & (0u - rest));
    }
    return pops;
}

// The top of the stack where this thread's strip begins.
fn first_entry() -> Cursor {
    if own_place() == 0u {
        return Cursor(OUTSIDE, 0u);
    }
    let previous = own_place() - 1u;
    if survivors_of[previous] == 0u {
        return links[previous];
    }
    return Cursor(previous, survivors_of[previous]);
}

// Goes down the stack from its top, along the links of other strips.
fn trace_sources(found: ptr<function, Survey>) {
    var entry = first_entry();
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

// The stage must be free. Afterwards it still holds the spans, but nothing here needs them.
fn survey(tile: u32, own: Strip) -> Survey {
    set_span(LEAVES + own_place(), earlier_span);
    set_span(strip_leaf(), strip_span(own));
    survivors_of[own_place()] = own.survivors;
    build_spans();

    // The walk's last tile has seen everything.
    if tile == last_tile() && thread == 0u && plan::unmatched::is_bound() {
        plan::unmatched::store(u32(BACKWARDS), span_at(1u).pushes);
        plan::unmatched::store(u32(!BACKWARDS), span_at(1u).pops);
    }

    let share = share_of(LEAVES + own_place());
    let contexts = scan_contexts(earlier_node(tile, own_place()), share);
    firsts[own_place()] = share.first;
    if FOLDS {
        carried[own_place()] = contexts.before;
    }
    var found = Survey(
        unmatched_pops(own), 0u, 0u, find_link(), span_at(BEFORE_TILE).pushes, contexts.total);
    links[own_place()] = found.link;
    workgroupBarrier();

    trace_sources(&found);
    return found;
}
