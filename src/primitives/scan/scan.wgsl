// Prefix scan. Each workgroup fetches a tile, learns from the look-back what lies before each
// thread's strip, and then walks the strips again to work out the results.
import plan::{
    COPIES_WINNERS, EXCLUSIVE, IN_BITS, IN_PLACE, IS_NESTED, IS_REVERSED, OUT_BITS, initial,
};
import kernel::basics::{NONE, element_count};
import user::{T, combine, identity};
import monoid::ends::{after_initial, report_total};
import tile::tile::{ITEMS, in_turn, strip_start, tile_count};
import tile::fold(input)::{fold_fetched, fold_items, lifted_item, strip_items};
import look_back::look_back(monoid = user, tile_count, fetch_strip, fold_strip)::{
    TOTALS_ONLY, claim_tile, look_back,
};
// In place, the kernel reads through the view that it writes: WebGPU allows no second one.
@if(IN_PLACE) import tile::reader(view = plan::output, BITS = IN_BITS) as input;
@else import tile::reader(view = plan::input, BITS = IN_BITS) as input;
import tile::writer(view = plan::output, BITS = OUT_BITS) as output;
@if(IS_NESTED) import look_back::layers(monoid = user, IS_SEGMENTED = false)::{
    BATCHES, BATCH_ITEMS, add_layer, add_layers, sums,
};

// The look-back's leaves are the tiles, in the order of the scan.
fn fetch_strip(leaf: u32) { input::fetch(in_turn(leaf, tile_count()), element_count()); }

fn fold_strip(leaf: u32) -> T {
    let tile = in_turn(leaf, tile_count());
    @if(COPIES_WINNERS) {
        let best = walk_winners(identity(), tile, false);
        return user::lift(user::In_unpack(best), 0u);
    }
    @else return fold_fetched(tile);
}

// Each result of a min or max of floats is the bits of one element, unless it is what came before.
// To carry those bits and their key saves converting each result, and keying it again.
fn walk_winners(before: T, tile: u32, puts: bool) -> array<u32, 1> {
    var best = user::Out_pack(user::finish(before, 0u));
    var key = user::key_of(before);
    @unroll for (var nth = 0u; nth < ITEMS; nth++) {
        let item = in_turn(nth, ITEMS);
        let earlier = best;
        let next = select(0u, user::key_of(lifted_item(tile, item)), item < strip_items(tile));
        best[0] = select(best[0], input::item(item)[0], next > key);
        key = max(key, next);
        if puts {
            output::put(item, array<u32, 1>(select(best[0], earlier[0], EXCLUSIVE)));
        }
    }
    input::forget();
    return best;
}

// The total comes from the last element's thread, so that it has the bits of the last result.
fn reports_total(tile: u32) -> bool {
    let last = select(max(element_count(), 1u) - 1u, 0u, IS_REVERSED);
    return plan::total::is_bound() && last - strip_start(tile) < ITEMS;
}

fn scan_item(before: T, tile: u32, item: u32, is_live: bool) -> T {
    var through = before;
    var words: array<u32, user::Out_WORDS>;
    if is_live {
        through = combine(before, lifted_item(tile, item));
        var result = through;
        if EXCLUSIVE {
            result = before;
        }
        words = user::Out_pack(user::finish(result, args.first_index + strip_start(tile) + item));
    }
    output::put(item, words);
    return through;
}

fn scan_strip(tile: u32, before: T) {
    var running = after_initial(before);
    if reports_total(tile) {
        report_total(fold_items(running, tile, element_count() - strip_start(tile)));
    }
    input::forget();
    @if(COPIES_WINNERS) walk_winners(running, tile, true);
    @else @unroll for (var nth = 0u; nth < ITEMS; nth++) {
        let item = in_turn(nth, ITEMS);
        running = scan_item(running, tile, item, item < strip_items(tile));
    }
}

// For sums of floats. The initial value is the last layer.
fn scan_nested(leaf: u32, tile: u32) {
    let first = after_initial(identity());
    if reports_total(tile) {
        sums[0] = fold_items(identity(), tile, element_count() - strip_start(tile));
        add_layers(leaf);
        report_total(combine(first, sums[0]));
    }
    input::forget();
    var running = identity();
    @unroll for (var batch = 0u; batch < BATCHES; batch++) {
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            let item = in_turn(min(batch * BATCH_ITEMS + k, ITEMS - 1u), ITEMS);
            var through = combine(running, lifted_item(tile, item));
            @if(IS_REVERSED) through = select(running, through, item < strip_items(tile));
            sums[k] = select(through, running, EXCLUSIVE);
            running = through;
        }
        add_layers(leaf);
        if initial::is_bound() {
            add_layer(first);
        }
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            if batch * BATCH_ITEMS + k < ITEMS {
                let item = in_turn(batch * BATCH_ITEMS + k, ITEMS);
                output::put(item, user::Out_pack(user::finish(sums[k], 0u)));
            }
        }
    }
}

fn work(group: u32) {
    let leaf = claim_tile(group);
    if leaf == NONE {
        return;
    }
    let tile = in_turn(leaf, tile_count());
    let before = look_back(leaf).before;
    if args.phase == TOTALS_ONLY {
        return;
    }
    @if(IS_NESTED) scan_nested(leaf, tile);
    @else scan_strip(tile, before);
    output::flush(tile, element_count());
}
