// Segmented scan: the plain scan, over segments::monoid.
import plan::{BY_OFFSETS, EXCLUSIVE, IS_NESTED, STOPS_AT_COUNT};
import kernel::basics::NONE;
import tile::tile::ITEMS;
import marks::masks::has_item;
import segments::strip::own;
import segments::fold(fetch_strip, SKIPS_DEAD)::{entering, fold_item, fold_strip, index_of};
import segmented_scan::store::{output, store_link};
@if(BY_OFFSETS) import segments::offsets::fetch_strip;
@else import segments::marked(prepare_keys)::fetch_strip;
@if(BY_OFFSETS) import segments::links::{link_count};
@else import tile::tile::{tile_count as link_count};
import segments::monoid;
import segments::walk(step = scan_item, SKIPS_DEAD)::{walk as scan_items};
import look_back::look_back(monoid, tile_count = link_count, fold_strip)::{
    TOTALS_ONLY, claim_tile, look_back,
};
@if(IS_NESTED) import look_back::layers(monoid, IS_SEGMENTED = true)::{
    BATCHES, BATCH_ITEMS, add_layers, sums,
};

const SKIPS_DEAD = STOPS_AT_COUNT || BY_OFFSETS;

// A scan writes no keys.
fn prepare_keys(tile: u32, heads: u32) {}

fn scan_item(item: u32, is_live: bool, before: user::T) -> user::T {
    let through = fold_item(item, is_live, before);
    var result = through;
    if EXCLUSIVE {
        result = entering(item, before);
    }
    var words: array<u32, user::Out_WORDS>;
    if is_live {
        words = user::Out_pack(user::finish(result, index_of(item)));
    }
    output::put(item, words);
    return through;
}

// For sums of floats. Only the items before the strip's first head take the layers.
fn scan_nested(link: u32) {
    let open = ~own.heads & (own.heads - 1u);
    var running = user::identity();
    @unroll for (var batch = 0u; batch < BATCHES; batch++) {
        var in_strip: array<user::T, BATCH_ITEMS>;
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            let item = min(batch * BATCH_ITEMS + k, ITEMS - 1u);
            let through = fold_item(item, !SKIPS_DEAD || has_item(own.live, item), running);
            in_strip[k] = select(through, entering(item, running), EXCLUSIVE);
            running = through;
        }
        sums = in_strip;
        if has_item(open, batch * BATCH_ITEMS) {
            add_layers(link);
        }
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            let item = batch * BATCH_ITEMS + k;
            if item < ITEMS {
                let result = select(in_strip[k], sums[k], has_item(open, item));
                output::put(item, user::Out_pack(user::finish(result, 0u)));
            }
        }
    }
}

fn work(group: u32) {
    let link = claim_tile(group);
    if link == NONE {
        return;
    }
    let before = look_back(link).before.value;
    if args.phase != TOTALS_ONLY {
        @if(IS_NESTED) scan_nested(link);
        @else scan_items(before);
        store_link(link);
    }
}
