// Short cuts to the entries that a tile pops. Each step of a search waits for memory, and most
// entries are only a link or two away: a tile's link is the entry that lies under its survivors.
//
// The last merge finds the links. A stream that needs only one merge does without.
import plan::{BACKWARDS, RADIX, outline};
import kernel::basics::NONE;
import user::{T, combine, identity};
import tree::nodes::{
    LINK_COUNT, LINK_TILE, POPS, PUSHES, SKIPPED, TOTAL, last_tile, node_span, node_value,
    node_word, passed, record_value, search, tile_node,
};
import tree::spans::{Found, largest_before};

// So many of a tile's lowest survivors are on the stack. Under the stack both are NONE.
struct Rest { tile: u32, count: u32 }

// Followed before a search takes over.
const MOST_LINKS = 5u;

fn has_links() -> bool { return last_tile() > RADIX; }

fn record_link(tile: u32) {
    let node = tile_node(tile);
    let entry = search(largest_before(tile), node_span(node).pops);
    outline::store(node_word(node, LINK_TILE), entry.leaf);
    let count = select(entry.height + 1u, NONE, entry.leaf == NONE);
    outline::store(node_word(node, LINK_COUNT), count);
    @if(BACKWARDS) record_value(node, SKIPPED, combine(node_value(node, TOTAL), passed));
}

fn link_of(tile: u32) -> Rest {
    let first = node_word(tile_node(tile), 0u);
    return Rest(outline::load(first + LINK_TILE), outline::load(first + LINK_COUNT));
}

// What the tile before this workgroup's has left on the stack, and its link.
var<private> nearest: array<Rest, 2u>;
var<private> nearest_skipped: T;

var<private> tile_pops: u32; // Of this workgroup's own.

// Call early, so that other work hides the wait.
fn prepare_to_locate(tile: u32) {
    tile_pops = outline::load(node_word(tile_node(tile), POPS));
    let previous = max(tile, 1u) - 1u;
    let pushes = outline::load(node_word(tile_node(previous), PUSHES));
    nearest[0] = Rest(tile - 1u, select(pushes, NONE, tile == 0u));
    nearest[1] = link_of(previous);
    @if(BACKWARDS) nearest_skipped = node_value(tile_node(previous), SKIPPED);
}

// As `search` in tree::nodes, for the stack where the tile begins.
fn locate(tile: u32, rank: u32) -> Found {
    var rest = nearest[0];
    var left = rank;
    passed = identity();
    if left >= rest.count && has_links() {
        left -= rest.count;
        rest = nearest[1];
        @if(BACKWARDS) passed = nearest_skipped;
        @rolled for (var links = 1u; links < MOST_LINKS && left >= rest.count; links++) {
            left -= rest.count;
            @if(BACKWARDS) passed = combine(passed, node_value(tile_node(rest.tile), SKIPPED));
            rest = link_of(rest.tile);
        }
    }
    if left >= rest.count {
        return search(largest_before(tile), rank);
    }
    return Found(rest.tile, left, rest.count - 1u - left);
}
