// Folds the strips that the tile::reader `input` fetches, with the plan's monoid.
param input;

import plan::STOPS_AT_COUNT;
import kernel::basics::element_count;
import tile::tile::{ITEMS, in_turn, strip_start};
import monoid::pinned::pinned;

fn lifted_item(tile: u32, item: u32) -> user::T {
    return user::lift(user::In_unpack(input::item(item)),
                      args.first_index + strip_start(tile) + item);
}

// Combines the first `items` of this thread's strip into `start`.
fn fold_items(start: user::T, tile: u32, items: u32) -> user::T {
    var folded = start;
    @unroll for (var nth = 0u; nth < ITEMS; nth++) {
        let item = in_turn(nth, ITEMS);
        if item < items {
            folded = pinned(user::combine(folded, lifted_item(tile, item)));
        }
    }
    return folded;
}

// The caller's WGSL never sees an element past the count. A built-in scan that goes forwards saves
// itself the tests, since what comes after an element cannot change its result.
fn strip_items(tile: u32) -> u32 {
    return select(ITEMS, element_count() - min(element_count(), strip_start(tile)), STOPS_AT_COUNT);
}

fn fold_fetched(tile: u32) -> user::T {
    let folded = fold_items(user::identity(), tile, strip_items(tile));
    input::forget();
    return folded;
}

// Fetches a tile and folds this thread's strip of it.
fn fold_strip(tile: u32) -> user::T {
    input::fetch(tile, element_count());
    return fold_fetched(tile);
}
