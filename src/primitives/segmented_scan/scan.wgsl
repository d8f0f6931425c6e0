// Segmented scan: the plain scan, over segments::monoid.
import plan::{BY_OFFSETS, EXCLUSIVE, IS_NESTED, IS_REVERSED, STOPS_AT_COUNT};
import kernel::basics::{NONE, highest_bit};
import tile::tile::{ITEMS, in_turn};
import marks::masks::has_item;
import segments::strip::own;
import segments::fold(SKIPS_DEAD)::{
    entering, fold_strip, fold_through, index_of, leaving,
};
import segmented_scan::store::{output, store_link};
@if(BY_OFFSETS) import segments::offsets::fetch_strip;
@else import segments::marked(prepare_keys)::fetch_strip;
@if(BY_OFFSETS) import segments::links::{link_count};
@else import tile::tile::{tile_count as link_count};
import segments::monoid;
import segments::walk(step = scan_item, SKIPS_DEAD, HAS_WHOLE_PATH = plan::GATHERS)::{
    walk as scan_items,
};
import look_back::look_back(monoid, tile_count = link_count, fetch_strip = fetch_leaf,
                            fold_strip)::{TOTALS_ONLY, claim_tile, look_back};
@if(IS_NESTED) import look_back::layers(monoid, IS_SEGMENTED = true)::{
    BATCHES, BATCH_ITEMS, add_layers, sums,
};

const SKIPS_DEAD = STOPS_AT_COUNT || BY_OFFSETS;

// A scan writes no keys.
fn prepare_keys(tile: u32, heads: u32) {}

// The look-back's leaves are the links, in the order of the scan.
fn fetch_leaf(leaf: u32) { fetch_strip(in_turn(leaf, link_count())); }

fn scan_item(item: u32, is_live: bool, before: user::T) -> user::T {
    let through = fold_through(item, is_live, before);
    var result = through;
    if EXCLUSIVE {
        result = entering(item, before);
    }
    var words: array<u32, user::Out_WORDS>;
    if is_live {
        words = user::Out_pack(user::finish(result, index_of(item)));
    }
    output::put(item, words);
    return leaving(item, through);
}

// The items that the fold takes before it first starts afresh.
fn open_items() -> u32 {
    @if(IS_REVERSED) return ~0u << highest_bit(own.heads | 1u);
    @else return ~own.heads & (own.heads - 1u);
}

// For sums of floats. Only the open items take the layers.
fn scan_nested(leaf: u32) {
    let open = open_items();
    var running = user::identity();
    @unroll for (var batch = 0u; batch < BATCHES; batch++) {
        var in_strip: array<user::T, BATCH_ITEMS>;
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            let item = in_turn(min(batch * BATCH_ITEMS + k, ITEMS - 1u), ITEMS);
            let through = fold_through(item, !SKIPS_DEAD || has_item(own.live, item), running);
            in_strip[k] = select(through, entering(item, running), EXCLUSIVE);
            running = leaving(item, through);
        }
        sums = in_strip;
        if has_item(open, in_turn(batch * BATCH_ITEMS, ITEMS)) {
            add_layers(leaf);
        }
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            if batch * BATCH_ITEMS + k < ITEMS {
                let item = in_turn(batch * BATCH_ITEMS + k, ITEMS);
                let result = select(in_strip[k], sums[k], has_item(open, item));
                output::put(item, user::Out_pack(user::finish(result, 0u)));
            }
        }
    }
}

fn work(group: u32) {
    let leaf = claim_tile(group);
    if leaf == NONE {
        return;
    }
    let before = look_back(leaf).before.value;
    if args.phase != TOTALS_ONLY {
        @if(IS_NESTED) scan_nested(leaf);
        @else scan_items(before);
        store_link(in_turn(leaf, link_count()));
    }
}
