// Segmented scan: the plain scan, over the lifted monoid.
fn scan_item(item: u32, is_live: bool, before: user_T) -> user_T {
    let through = fold_item(item, is_live, before);
    var result = through;
    if EXCLUSIVE {
        result = entering(item, before);
    }
    var words: array<u32, user_Out_WORDS>;
    if is_live {
        words = user_Out_pack(user_finish(result, index_of(item)));
    }
    output_put(item, words);
    return through;
}

fn run(group: u32) {
    let link = claim_tile(group);
    if link == NONE {
        return;
    }
    let before = look_back(link).before.value;
    if args.phase != TOTALS_ONLY {
        scan_item_over_run(before);
        store_link(link);
    }
}

// A scan writes no keys.
fn prepare_keys(tile: u32, heads: u32) {}
