// The stack at any point of the walk, as the dispatches leave it for each other.
//
// Each tile lists its survivors in `stacks`, lowest first, each with a value folded inside the
// tile. Tiles are the leaves of a tree of radix RADIX, in `outline`. A node's stack is its
// children's shares laid end to end, so it is never copied: a child records where its share starts,
// and the context to fold before its values. Nothing here grows with the depth.
//
// Scanning down, a survivor's value is the fold of the stack up to it. Folding up, it is the fold
// of all payloads before it in the stream. Match has the survivor's index, and FOLDS nothing.
import plan::{BACKWARDS, FOLDS, ITEMS, RADIX_BITS, TILE, outline};
import kernel::basics::{NONE, element_count, thread};
import user::{T, T_WORDS, combine, identity, T_pack, T_unpack};
import collectives::workgroup(monoid = user)::{Scanned, workgroup_scan};
import tree::spans::{Share, Span};
@if(T_WORDS % 4u == 0u) import elements::quads(data = plan::stacks, WORDS = T_WORDS) as stacks;
@else import elements::array(view = plan::stacks, BITS = 32u * T_WORDS) as stacks;

const RADIX = 1u << RADIX_BITS;

struct Node { level: u32, index: u32 } // Tiles are level 0.

// Each word of a node lies in an array of its own, which holds all levels.
const POPS = 0u;
const PUSHES = 1u;
const FIRST = 2u;
const CONTEXT = 3u;
const TOTAL = CONTEXT + T_WORDS; // Folding up: of all the node's payloads.

fn last_tile() -> u32 { return (max(element_count(), 1u) - 1u) / TILE; }

fn node_word(node: Node, field: u32) -> u32 {
    return (field + 1u) * args.node_room - (args.node_room >> node.level) + node.index;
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

fn record_node(node: Node, span: Span, total: T) {
    if thread == 0u {
        outline::store(node_word(node, POPS), span.pops);
        outline::store(node_word(node, PUSHES), span.pushes);
        if BACKWARDS {
            record_value(node, TOTAL, total);
        }
    }
}

// Lists are transposed, so that threads that each take a strip's worth of one touch neighbouring
// entries.
fn stack_index(tile: u32, height: u32) -> u32 {
    return tile * TILE + height % ITEMS * (TILE / ITEMS) + height / ITEMS;
}

fn stack_value(tile: u32, height: u32) -> T {
    return T_unpack(stacks::load(stack_index(tile, height)));
}

// Where an entry of a stack is listed. Those under it in its tile are the next in that stack too.
struct Source { tile: u32, height: u32, context: T }

fn locate(start: Node, start_height: u32) -> Source {
    var node = start;
    var height = start_height;
    var context = identity();
    while node.level > 0u {
        node = Node(node.level - 1u, node.index * RADIX);
        var first = 0u;
        @unroll for (var bit = 0u; bit < RADIX_BITS; bit++) {
            let probe = Node(node.level, node.index + (RADIX >> (bit + 1u)));
            let probe_first = outline::load(node_word(probe, FIRST));
            if probe_first <= height {
                node = probe;
                first = probe_first;
            }
        }
        height -= first;
        if FOLDS {
            context = combine(context, node_value(node, CONTEXT));
        }
    }
    return Source(node.index, height, context);
}

// The whole workgroup brings a row of nodes, one for each thread, and each learns its context. A
// node whose index is NONE is absent.
fn scan_contexts(node: Node, share: Share) -> Scanned {
    if !FOLDS {
        return Scanned(identity(), identity());
    }
    var term = identity();
    if BACKWARDS && node.index != NONE {
        term = node_value(node, TOTAL);
    } else if share.surviving > 0u {
        let top = locate(node, share.surviving - 1u);
        term = combine(top.context, stack_value(top.tile, top.height));
    }
    return workgroup_scan(term);
}
