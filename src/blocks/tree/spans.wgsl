// The stack monoid (after Levien, 2022). A walk along the events pushes at some and pops at others,
// and any stretch of it comes down to a Span: the pops that reach under its start, then the pushes
// that outlive it, its survivors.
//
// Match and scan down walk forwards, so an open pushes. Fold up walks BACKWARDS, so a close does.
// Tiles, nodes, the threads' places and the steps of a strip are numbered along the walk.
import plan::{BACKWARDS, FOLDS, THREAD_BITS};
import kernel::basics::{THREADS, lowest_bit, thread};
import tile::stage_words::{cell_load, cell_store, flat_cell};
import tree::forks(join_halves)::build_forks;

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

// A node of a binary tree over strips or tiles: the 2^level leaves before `end`.
struct Node { level: u32, end: u32 }

fn largest_before(leaf: u32) -> Node { return Node(lowest_bit(leaf), leaf); }

// An entry of the stack: which leaf pushed it, and how many of that leaf's survivors lie above it
// and under it. If it lies under the whole tree, `leaf` is NONE and `rank` counts from there down.
struct Found { leaf: u32, rank: u32, height: u32 }

// The board is five words for each thread. Folds need all the workgroup memory that they can get,
// and borrow the stage for it. Match leaves that in the form that is quickest for its output.
var<workgroup> board: array<u32, 5u * THREADS>;

fn board_load(word: u32) -> u32 {
    @if(FOLDS) return cell_load(flat_cell(word));
    @else return board[word];
}

fn board_store(word: u32, value: u32) {
    @if(FOLDS) cell_store(flat_cell(word), value);
    @else board[word] = value;
}

// The board holds the spans of tree::forks: their pops, and then their pushes.
const SPAN_PUSHES = 2u * THREADS;
const SPAN_WORDS = 4u * THREADS;

fn own_leaf() -> u32 { return THREADS + own_place(); }

fn span_at(fork: u32) -> Span {
    return Span(board_load(fork), board_load(SPAN_PUSHES + fork));
}

fn set_span(fork: u32, span: Span) {
    board_store(fork, span.pops);
    board_store(SPAN_PUSHES + fork, span.pushes);
}

fn staged_span(node: Node) -> Span { return span_at(((THREADS + node.end) >> node.level) - 1u); }

// For a tree::search that has no use for the nodes that it passes.
fn ignore(node: Node) {}

fn join_halves(fork: u32) {
    set_span(fork, join_spans(span_at(2u * fork), span_at(2u * fork + 1u)));
}

// The stage must be free. Ends with a barrier.
fn build_spans(own: Span) {
    set_span(own_leaf(), own);
    build_forks();
}

// The survivors of all the leaves form a stack, in which each leaf has its `surviving` lowest from
// `first` on.
struct Share { first: u32, surviving: u32 }

fn own_share(own: Span) -> Share {
    var later = Span(0u, 0u);
    @unroll for (var level = 0u; level < THREAD_BITS; level++) {
        let fork = own_leaf() >> level;
        let sibling = span_at(fork ^ 1u);
        if fork % 2u == 0u {
            later = join_spans(later, sibling);
        }
    }
    let onwards = join_spans(own, later).pushes;
    return Share(span_at(1u).pushes - onwards, onwards - later.pushes);
}
