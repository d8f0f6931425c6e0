// Finds stack entries in a binary tree of spans, over strips or over tiles. `span_of(node)` reads
// the tree, and `pass_over(node)` hears of each node that a search leaves behind, nearest first.
param span_of, pass_over;

import kernel::basics::lowest_bit;
import tree::spans::{Found, join_spans, largest_before, Node, Span};

// Looks for the entry that has `rank` others above it on the stack at the end of `start`. It goes
// back over ever larger nodes until one holds the entry, and then over ever smaller ones.
fn find(start: Node, start_rank: u32) -> Found {
    var node = start;
    var rank = start_rank;
    var is_near = false;
    var height = 0u;
    @rolled for (; node.end > 0u;) {
        let span = span_of(node);
        if rank >= span.pushes {
            pass_over(node);
            rank += span.pops - span.pushes;
            node.end -= 1u << node.level;
        } else if node.level == 0u {
            height = span.pushes - 1u - rank;
            break;
        } else {
            is_near = true;
        }
        node.level = select(lowest_bit(node.end), max(node.level, 1u) - 1u, is_near);
    }
    return Found(node.end - 1u, rank, height);
}

fn span_before(leaf: u32) -> Span {
    var span = Span(0u, 0u);
    @rolled for (var end = leaf; end > 0u; end &= end - 1u) {
        span = join_spans(span_of(largest_before(end)), span);
    }
    return span;
}
