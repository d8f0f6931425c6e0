// Reduce by flags or keys: a segmented scan, and a select of what arrives at each head.
import plan::{BY_KEYS, STOPS_AT_COUNT, count_out};
import kernel::basics::{NONE, THREADS, element_count, thread};
import tile::tile::tile_count;
import marks::ranks::{is_last_tile, packed_word, rank_tile};
import segments::strip::own;
import segments::marked(prepare_keys)::fetch_strip;
import segments::fold(SKIPS_DEAD = true)::{fold_item, fold_strip};
import segmented_reduce::results(fold_item, SKIPS_DEAD = STOPS_AT_COUNT)::{
    RESULT_WORDS, find_results, Result, results,
};
import segmented_reduce::store::store_result;
import look_back::look_back(monoid, tile_count, fetch_strip, fold_strip)::{claim_tile, look_back};
import segments::monoid;
import collectives::workgroup(monoid)::workgroup_scan;
import marks::compact(WORDS = RESULT_WORDS, element_at = result_element, drain)::compact;
@if(BY_KEYS) import marks::heads(note_head)::{
    Earlier, has_many_heads, request_keys, store_keys, store_packed_keys,
};
@if(BY_KEYS) import marks::keys::keys;

// The input takes the keys' registers. By the end of the look-back they would have left the cache,
// so a few are loaded again at once. Many must wait until the results have gone.
fn prepare_keys(tile: u32, heads: u32) {
    @if(BY_KEYS) {
        let counted = workgroup_scan(monoid::T(countOneBits(heads), user::identity()));
        request_keys(tile, heads, counted.before.heads, counted.total.heads);
        workgroupBarrier();
    }
}

fn note_head(rank: u32, index: u32, index_before: u32) {}

fn result_element(tile: u32, item: u32) -> Result { return results[item]; }

// Each head ends the segment before its own, but for the very first.
fn drain(first: u32, count: u32) {
    let first_place = select(thread, THREADS, first + thread == 0u);
    for (var place = first_place; place < count; place += THREADS) {
        var words: Result;
        @unroll for (var word = 0u; word < RESULT_WORDS; word++) {
            words[word] = packed_word(place * RESULT_WORDS + word);
        }
        store_result(first + place - 1u, user::T_unpack(words));
    }
}

fn work(group: u32) {
    let tile = claim_tile(group);
    if tile == NONE {
        return;
    }
    let scanned = look_back(tile);
    let before = scanned.before;
    let total = scanned.total;

    // No head ends the last segment.
    if thread == 0u && is_last_tile(tile) {
        if count_out::is_bound() {
            count_out::store(0u, total.heads);
        }
        if total.heads > 0u {
            store_result(total.heads - 1u, total.value);
        }
    }

    let ranks = rank_tile(before.heads, total.heads);
    @if(BY_KEYS) if !has_many_heads(ranks) {
        store_keys(tile, own.heads, Earlier(before.heads, 0u), ranks);
    }
    find_results(before.value);
    compact(tile, own.heads, before.heads, ranks);
    @if(BY_KEYS) if has_many_heads(ranks) && plan::keys_out::is_bound() {
        keys::fetch(tile, element_count());
        store_packed_keys(tile, own.heads, before.heads, ranks);
    }
}
