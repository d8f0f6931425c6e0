// Given edges in a workgroup's last counters, as a binary tree of `args.tree_levels` levels. Node n
// has the children 2n and 2n + 1, so a level lies in a row and its nodes in different banks.
import plan::{COUNTERS, KEY_BITS};
import kernel::basics::{THREADS, highest_bit, thread};
import sortable::sortable::{is_below, sortable};
import histogram::counters::counters;
import histogram::edges::edge;

const WORDS = (KEY_BITS + 31u) / 32u;

fn place_of(node: u32, word: u32) -> u32 { return COUNTERS - (word << args.tree_levels) - node; }

// A barrier must follow. Nodes past the last bin repeat its edge.
fn plant_tree() {
    @rolled for (var node = thread + 1u; node < (1u << args.tree_levels); node += THREADS) {
        let level = highest_bit(node);
        let index = (2u * (node - (1u << level)) + 1u) << (args.tree_levels - 1u - level);
        var bits = sortable(edge(min(index, args.bins - 1u)));
        @unroll for (var word = 0u; word < WORDS; word++) {
            atomicStore(&counters[place_of(node, word)], bits[word]);
        }
    }
}

// A search starts at node 1.
fn child_towards(bits: vec2u, node: u32) -> u32 {
    var edge_bits = vec2u();
    @unroll for (var word = 0u; word < WORDS; word++) {
        edge_bits[word] = atomicLoad(&counters[place_of(node, word)]);
    }
    return 2u * node + u32(!is_below(bits, edge_bits));
}

fn bin_at(leaf: u32) -> u32 { return min(leaf - (1u << args.tree_levels), args.bins - 1u); }
