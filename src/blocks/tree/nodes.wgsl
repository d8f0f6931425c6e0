// The stack at any point of the walk, as the dispatches leave it for each other.
//
// Each tile lists its survivors in `stacks`, lowest first, each with a value folded inside the
// tile. Tiles are the leaves of a binary tree of spans, in `outline`, which leads to any entry. So
// no stack is ever copied, and nothing here grows with the depth. A tile searches only nodes that
// end before it, so those above the last tile are left out.
//
// Scanning down, a survivor's value is the fold of the stack up to it. Folding up, it is the fold
// of all payloads before it in the stream. Match has the survivor's index, and FOLDS nothing.
import plan::{BACKWARDS, ITEMS, NODE_WORDS, TILE, outline};
import kernel::basics::element_count;
import user::{T, T_WORDS, combine, identity, T_pack, T_unpack};
import tree::spans::{Found, Node, Span};
import tree::search(span_of = node_span, pass_over = add_total) as among_tiles;
@if(T_WORDS % 4u == 0u) import elements::quads(data = plan::stacks, WORDS = T_WORDS) as stacks;
@else import elements::array(view = plan::stacks, BITS = 32u * T_WORDS) as stacks;

// The words of a node.
const POPS = 0u;
const PUSHES = 1u;
// A tile's link. See tree::links.
const LINK_TILE = 2u;
const LINK_COUNT = 3u;
// Folding up: the fold of its payloads, and of a tile's and all others up to its link's tile.
const TOTAL = 4u;
const SKIPPED = TOTAL + T_WORDS;
// Scanning down. See tree::contexts.
const UNDER = 4u;
const WITHIN = UNDER + T_WORDS;
const EXIT = WITHIN + T_WORDS;

fn tile_node(tile: u32) -> Node { return Node(0u, tile + 1u); }

fn last_tile() -> u32 { return (max(element_count(), 1u) - 1u) / TILE; }

// A node lies between its two halves.
fn node_word(node: Node, field: u32) -> u32 {
    return (2u * node.end - (1u << node.level) - 1u) * NODE_WORDS + field;
}

fn node_span(node: Node) -> Span {
    return Span(outline::load(node_word(node, POPS)), outline::load(node_word(node, PUSHES)));
}

fn node_value(node: Node, field: u32) -> T {
    var words: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = outline::load(node_word(node, field + word));
    }
    return T_unpack(words);
}

fn record_value(node: Node, field: u32, value: T) {
    var words = T_pack(value);
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        outline::store(node_word(node, field + word), words[word]);
    }
}

fn record_span(node: Node, span: Span) {
    outline::store(node_word(node, POPS), span.pops);
    outline::store(node_word(node, PUSHES), span.pushes);
}

// Lists are transposed, so that threads that each take a strip's worth of one touch neighbouring
// entries.
fn stack_index(tile: u32, height: u32) -> u32 {
    return tile * TILE + height % ITEMS * (TILE / ITEMS) + height / ITEMS;
}

fn stack_value(tile: u32, height: u32) -> T {
    return T_unpack(stacks::load(stack_index(tile, height)));
}

// The fold of the whole stack under a node's survivors. The first node has no record of it.
fn under(node: Node) -> T {
    if node.end == 1u << node.level {
        return identity();
    }
    return node_value(node, UNDER);
}

// Folding up: the fold of the tiles that the last search has passed.
var<private> passed: T;

fn add_total(node: Node) {
    @if(BACKWARDS) passed = combine(passed, node_value(node, TOTAL));
}

// Which tile lists the entry of this rank on the stack at the end of `start`. The entries under it
// in that list are the next on that stack too.
fn search(start: Node, rank: u32) -> Found {
    passed = identity();
    return among_tiles::find(start, rank);
}
