// Reduce by flags, keys or rows: a segmented scan, and a select of what arrives at each head.
fn result_element(tile: u32, item: u32) -> Result { return results[item]; }

// Each head ends the segment before its own, but for the very first.
fn output_drain(first: u32, count: u32) {
    let first_place = select(thread, THREADS, first + thread == 0u);
    for (var place = first_place; place < count; place += THREADS) {
        var words: Result;
        @unroll for (var word = 0u; word < result_WORDS; word++) {
            words[word] = packed_word(place * result_WORDS + word);
        }
        store_result(first + place - 1u, user_T_unpack(words));
    }
}

fn run(group: u32) {
    let tile = claim_tile(group);
    if tile == NONE {
        return;
    }
    let scanned = look_back(tile);
    let before = scanned.before;
    let total = scanned.total;

    // No head ends the last segment.
    if thread == 0u && is_last_tile(tile) {
        if count_out_is_bound() {
            count_out_store(0u, total.heads);
        }
        if total.heads > 0u {
            store_result(total.heads - 1u, total.value);
        }
    }

    let ranks = rank_tile(before.heads, total.heads);
    pass_on_keys(tile, before.heads, ranks);
    keep_result_over_run(before.value);
    output_compact(tile, own.heads, before.heads, ranks);
}
