// The caller's elements, fetched as `input` and lifted.
fn lifted_item(tile: u32, item: u32) -> user_T {
    return user_lift(user_In_unpack(input_item(item)), args.first_index + run_start(tile) + item);
}

// Combines the first `items` of this thread's run into `start`.
fn fold_items(start: user_T, tile: u32, items: u32) -> user_T {
    var folded = start;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        if item < items {
            folded = pinned(user_combine(folded, lifted_item(tile, item)));
        }
    }
    return folded;
}

// The caller's WGSL never sees an element past the count. A built-in scan saves itself the tests,
// since what comes after an element cannot change its result.
fn run_items(tile: u32) -> u32 {
    return select(ITEMS, element_count() - min(element_count(), run_start(tile)), STOPS_AT_COUNT);
}

// Fetches a tile and folds this thread's run of it.
fn fold_run(tile: u32) -> user_T {
    input_fetch(tile, element_count());
    return fold_items(user_identity(), tile, run_items(tile));
}
