// Finds each value's bound by bisection, in a window of the sorted keys. The window is the value's
// row, or what search::cut or search::tree leaves, or else all keys. A thread takes ITEMS values,
// whose probes are in flight together.
import plan::{BY_CUTS, BY_ROWS, BY_TREE, ITEMS, WAYS, output};
import kernel::basics::{THREADS, divide_up, element_count, second_extent, thread};
import order::order::{KEY_WORDS, Key};
import search::arrays::{counts, key_counts, value_at};
@if(BY_TREE) import search::tree::{FAN, FAN_BITS, level_count, nodes_of, sample_stride};
@if(BY_TREE) import elements::quads(data = plan::guide, WORDS = FAN * KEY_WORDS) as nodes;
import bisect::bisect(Sought = Key, passes = key_counts, WAYS)::{narrow, remaining};

const TILE = THREADS * ITEMS;

var<private> values: array<Key, ITEMS>;

// For each value, where its window starts, and in the end its bound.
var<private> found: array<u32, ITEMS>;

fn index_of(tile: u32, item: u32) -> u32 { return tile * TILE + item * THREADS + thread; }

fn bisect_windows(length: u32) {
    @rolled for (var left = length + 1u; left > 1u; left = remaining(left)) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            found[k] = narrow(values[k], found[k], left);
        }
    }
}

// A node's last rank is known not to count.
fn count_in_node(value: Key, node: u32) -> u32 {
    var words = nodes::load(node);
    var counted = 0u;
    @unroll for (var nth = 0u; nth < FAN - 1u; nth++) {
        var rank: Key;
        @unroll for (var word = 0u; word < KEY_WORDS; word++) {
            rank[word] = words[nth * KEY_WORDS + word];
        }
        counted += u32(counts(value, rank));
    }
    return counted;
}

fn search_by_tree() {
    let stride = sample_stride();
    let samples = second_extent() / stride;
    var first_node = 0u;
    @rolled for (var level = level_count(samples); level > 0u; level--) {
        let length = samples >> ((level - 1u) * FAN_BITS);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let counted = count_in_node(values[k], first_node + found[k]);
            found[k] = min(found[k] * FAN + counted, length);
        }
        first_node += nodes_of(length);
    }
    // The last window starts early, so that all are equally long.
    let length = min(stride - 1u, second_extent());
    @unroll for (var k = 0u; k < ITEMS; k++) {
        found[k] = min(found[k] * stride, second_extent() - length);
    }
    bisect_windows(length);
}

// Values that are not sorted after all may give cuts that fall.
fn search_by_cuts(tile: u32) {
    let first = plan::guide::load(tile);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        found[k] = first;
    }
    bisect_windows(max(plan::guide::load(tile + 1u), first) - first);
}

fn search_by_rows(tile: u32) {
    let length = args.second_row_length;
    let rows = second_extent() / length;
    if rows == 0u {
        return;
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        found[k] = min(index_of(tile, k) / args.row_length, rows - 1u) * length;
    }
    bisect_windows(length);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let row = index_of(tile, k) / args.row_length;
        found[k] = select(0u, found[k] - row * length, row < rows);
    }
}

fn work(tile: u32) {
    let count = element_count();
    if tile >= divide_up(count, TILE) {
        return;
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        values[k] = value_at(min(index_of(tile, k), count - 1u));
    }
    @if(BY_TREE) search_by_tree();
    @elif(BY_CUTS) search_by_cuts(tile);
    @elif(BY_ROWS) search_by_rows(tile);
    @else bisect_windows(second_extent());
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if index_of(tile, k) < count {
            output::store(index_of(tile, k), found[k]);
        }
    }
}
