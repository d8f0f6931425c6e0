// A run's results, each from the one before.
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

fn scan_run(tile: u32, before: T) {
    var running = after_initial(before);
    if reports_total(tile) {
        report_total(fold_items(running, tile, element_count() - run_start(tile)));
    }
    @unroll for (var item = 0u; item < ITEMS; item++) {
        running = scan_item(running, tile, item, item < run_items(tile));
    }
}
