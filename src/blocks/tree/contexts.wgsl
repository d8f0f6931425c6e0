// Scanning down, gives each tile the fold of the stack UNDER its survivors.
//
// A family is the THREADS nodes that one workgroup of tree::merge joins. On the way up, each member
// learns the fold of what its elder siblings have left under its survivors, WITHIN the family, and
// the rank of the entry under all that, its EXIT. On the way down it adds that entry's value.
import plan::{THREAD_BITS, outline};
import kernel::basics::{NONE, THREADS, thread};
import user::{T, combine, identity};
import tree::jumping::{Chain, fold_chains};
import tree::nodes::{
    EXIT, UNDER, WITHIN, last_tile, node_value, node_word, record_value, search, stack_value, under,
};
import tree::spans::{Found, ignore, largest_before, Node, staged_span};
import tree::search(span_of = staged_span, pass_over = ignore)::find;

fn ancestor_of(tile: u32, level: u32) -> Node {
    return Node(level, ((tile >> level) + 1u) << level);
}

// An entry's value within its ancestor at `level`, which it must survive.
fn value_within(entry: Found, level: u32) -> T {
    var value = stack_value(entry.leaf, entry.height);
    @rolled for (var lower = 0u; lower < level; lower += THREAD_BITS) {
        value = combine(node_value(ancestor_of(entry.leaf, lower), WITHIN), value);
    }
    return value;
}

// The stage holds the family's spans. In the topmost family nothing more lies under a member.
fn fold_within(member: Node, pops: u32) {
    let exists = member.end <= last_tile();
    let link = find(largest_before(thread), pops);
    var chain = Chain(identity(), THREADS + link.rank);
    if exists && link.leaf != NONE {
        let sibling = Node(member.level, member.end - ((thread - link.leaf) << member.level));
        chain = Chain(value_within(search(sibling, link.rank), member.level), link.leaf);
    }
    workgroupBarrier();
    chain = fold_chains(chain);
    if exists {
        outline::store(node_word(member, EXIT), chain.ancestor - THREADS);
        record_value(member, WITHIN, chain.folded);
        record_value(member, UNDER, chain.folded);
    }
}

// Each family must know what lies under it.
fn fold_under(member: Node) {
    let start = member.end - ((thread + 1u) << member.level);
    let entry = search(largest_before(start), outline::load(node_word(member, EXIT)));
    if entry.leaf != NONE {
        let level = member.level + THREAD_BITS;
        let outer = combine(under(ancestor_of(entry.leaf, level)), value_within(entry, level));
        record_value(member, UNDER, combine(outer, node_value(member, WITHIN)));
    }
}
