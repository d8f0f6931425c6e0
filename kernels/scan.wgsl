// Prefix scan. Each workgroup fetches a tile, learns from the chain what lies before each thread's
// run, and then walks the runs again to work out the results.

fn scan_item(before: T, tile: u32, item: u32, is_live: bool) -> T {
    var through = before;
    var words: array<u32, user_Out_WORDS>;
    if is_live {
        through = combine(before, lifted_item(tile, item));
        var result = through;
        if EXCLUSIVE {
            result = before;
        }
        words = user_Out_pack(user_finish(result, args.first_index + run_start(tile) + item));
    }
    output_put(item, words);
    return through;
}

fn run(group: u32) {
    let tile = claim_tile(group);
    if tile == NONE {
        return;
    }
    let before = look_back(tile).before;
    if args.phase == TOTALS_ONLY {
        return;
    }

    let count = element_count();
    var running = after_initial(before);
    // From the last element's thread, so that the total has the bits of the last inclusive result.
    if grand_total_is_bound() && max(count, 1u) - 1u - run_start(tile) < ITEMS {
        report_total(fold_items(running, tile, count - run_start(tile)));
    }
    @unroll for (var item = 0u; item < ITEMS; item++) {
        running = scan_item(running, tile, item, item < run_items(tile));
    }
    output_flush(tile, count);
}
