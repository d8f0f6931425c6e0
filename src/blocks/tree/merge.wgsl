// Makes one level of the tree over the tiles, with a workgroup for each node and a thread for each
// child. A tile looks only at nodes that end before it, so the last of each level is left out.
import plan::{FOLDS, LEAVES, RADIX_BITS, outline};
import tree::nodes::{
    CONTEXT, FIRST, RADIX, last_tile, Node, node_span, node_word, record_node, record_value,
    scan_contexts,
};
import tree::spans::{build_spans, own_place, set_span, share_of, span_at};

fn work(group: u32) {
    if group >= last_tile() >> (args.level * RADIX_BITS) {
        return;
    }
    let child = Node(args.level - 1u, group * RADIX + own_place());
    set_span(LEAVES + own_place(), node_span(child));
    build_spans();

    let share = share_of(LEAVES + own_place());
    let contexts = scan_contexts(child, share);
    outline::store(node_word(child, FIRST), share.first);
    if FOLDS {
        record_value(child, CONTEXT, contexts.before);
    }
    record_node(Node(args.level, group), span_at(1u), contexts.total);
}
