// The stack monoid (after Levien, 2022). A walk along the events pushes at some and pops at others,
// and any stretch of it comes down to a Span: the pops that reach under its start, then the pushes
// that outlive it, its survivors.
//
// Match and scan down walk forwards, so an open pushes. Fold up walks BACKWARDS, so a close does.
// Tiles, nodes, the threads' places and the steps of a strip are numbered along the walk.
import plan::{BACKWARDS, LEAVES, THREAD_BITS};
import kernel::basics::{THREADS, thread};
import tile::stage_words::{cell_load, cell_store, flat_cell};

struct Span { pops: u32, pushes: u32 }

fn join_spans(earlier: Span, later: Span) -> Span {
    let paired = min(earlier.pushes, later.pops);
    return Span(earlier.pops + later.pops - paired, earlier.pushes + later.pushes - paired);
}

// Turns an index along the stream into one along the walk, or back.
fn along_walk(index: u32, length: u32) -> u32 {
    return select(index, length - 1u - index, BACKWARDS);
}

fn own_place() -> u32 { return along_walk(thread, THREADS); }

// The stage holds a binary tree of spans, with its root at fork 1 and its leaves from LEAVES on.
// The leaves form one or two rows of THREADS.
const SPAN_PUSHES = 2u * LEAVES;

fn span_at(fork: u32) -> Span {
    return Span(cell_load(flat_cell(fork)), cell_load(flat_cell(SPAN_PUSHES + fork)));
}

fn set_span(fork: u32, span: Span) {
    cell_store(flat_cell(fork), span.pops);
    cell_store(flat_cell(SPAN_PUSHES + fork), span.pushes);
}

// Call once the leaves are set. Starts and ends with a barrier.
fn build_spans() {
    workgroupBarrier();
    @unroll for (var level = 0u; level < THREAD_BITS + LEAVES / THREADS - 1u; level++) {
        let width = LEAVES >> (level + 1u);
        if thread < width {
            let fork = width + thread;
            set_span(fork, join_spans(span_at(2u * fork), span_at(2u * fork + 1u)));
        }
        workgroupBarrier();
    }
}

// The survivors of a row form a stack, in which each leaf has its `surviving` lowest from `first`
// on.
struct Share { first: u32, surviving: u32 }

fn share_of(leaf: u32) -> Share {
    var later = Span(0u, 0u);
    @unroll for (var level = 0u; level < THREAD_BITS; level++) {
        let fork = leaf >> level;
        let sibling = span_at(fork ^ 1u);
        if fork % 2u == 0u {
            later = join_spans(later, sibling);
        }
    }
    let onwards = join_spans(span_at(leaf), later).pushes;
    return Share(span_at(leaf >> THREAD_BITS).pushes - onwards, onwards - later.pushes);
}
