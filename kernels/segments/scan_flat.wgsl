// A run's results, each from the one before.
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

fn scan_run(link: u32, before: user_T) { scan_item_over_run(before); }
