// Reduce by offsets: a segmented scan, from which each offset fetches the segment that it ends. The
// threads take turns to stage their results, and all the while go through the offsets in order.
//
// A strip is walked only once, from the identity. Its first result is then of no use, so that place
// holds what lies before the strip, for the one segment that reaches into it.
//
// Likewise only one segment of a link can depend on earlier links. A short array LOOKS_BACK for
// that, which saves a dispatch. In a long one no link waits: each leaves that segment to
// segmented_reduce::carry.
import plan::{LOOKS_BACK, offsets};
import kernel::basics::{NONE, THREADS, thread};
import tile::tile::{ITEMS, TILE};
import tile::stage::{TURNS, WINDOW, cell_load, own_turn, row_store, stage_cell};
import segments::links::{link_count, segment_count};
import segments::strip::own;
import segments::offsets::{fetch_strip, link_elements, link_offsets, Span};
import segments::fold(SKIPS_DEAD = true)::fold_item;
import segmented_reduce::results(fold_item, SKIPS_DEAD = true)::{
    RESULT_WORDS, find_results, Result, results,
};
import segmented_reduce::store::store_result;
import segments::monoid;
@if(LOOKS_BACK) import look_back::look_back(
    monoid, tile_count = link_count, fetch_strip, fold_strip)::{claim_tile, look_back};
@if(!LOOKS_BACK) import collectives::workgroup(monoid)::workgroup_scan;
@if(!LOOKS_BACK) import segmented_reduce::summary::{store_summary, Summary};

const STRIP = ITEMS * RESULT_WORDS;
const TURN_ELEMENTS = WINDOW * ITEMS;

fn segment_before(offset: u32) -> Span {
    let within = min(offset, segment_count());
    return Span(offsets::load(max(within, 1u) - 1u), offsets::load(within));
}

fn stage_results() {
    @unroll for (var quad = 0u; quad < (STRIP + 3u) / 4u; quad++) {
        var words: vec4u;
        @unroll for (var part = 0u; part < 4u; part++) {
            let word = min(4u * quad + part, STRIP - 1u);
            words[part] = results[word / RESULT_WORDS][word % RESULT_WORDS];
        }
        row_store(quad, STRIP, words);
    }
}

fn staged(element: u32) -> user::T {
    var words: Result;
    @unroll for (var word = 0u; word < RESULT_WORDS; word++) {
        let place = element % TURN_ELEMENTS * RESULT_WORDS + word;
        words[word] = cell_load(stage_cell(place, ITEMS * RESULT_WORDS));
    }
    return user::T_unpack(words);
}

fn result_of(segment: Span, total: user::T) -> user::T {
    var result = staged(segment.end);
    let strip_start = segment.end / ITEMS * ITEMS;
    let reaches_in = segment.first < max(strip_start, link_elements.first);
    if reaches_in && strip_start < segment.end && segment.end < link_elements.end {
        result = user::combine(staged(strip_start), result);
    }
    if segment.end >= link_elements.end {
        result = total;
    }
    if segment.end <= segment.first {
        result = user::identity();
    }
    return result;
}

fn fold_strip(link: u32) -> monoid::T {
    return monoid::T(countOneBits(own.heads), find_results(user::identity()));
}

fn work(group: u32) {
    @if(LOOKS_BACK) let link = claim_tile(group);
    @else let link = group;
    if link >= link_count() {
        return;
    }
    @if(!LOOKS_BACK) fetch_strip(link);
    @if(LOOKS_BACK) let scanned = look_back(link);
    @else let scanned = workgroup_scan(fold_strip(link));
    @if(!LOOKS_BACK) var summary = Summary(scanned.total, NONE, user::identity());
    var offset = max(link_offsets.first, 1u) + thread;
    var next = segment_before(offset);
    results[0] = user::T_pack(scanned.before.value);

    @rolled for (var turn = 0u; turn < TURNS; turn++) {
        if turn == own_turn() && own.heads != 0u {
            stage_results();
        }
        workgroupBarrier();
        let turn_end = own.tile * TILE + (turn + 1u) * TURN_ELEMENTS;
        let last = select(turn_end - 1u, NONE, turn + 1u == TURNS);
        @rolled for (; offset < link_offsets.end && next.end <= last; offset += THREADS) {
            let segment = next;
            if offset + THREADS < link_offsets.end {
                next = segment_before(offset + THREADS);
            }
            let result = result_of(segment, scanned.total.value);
            @if(LOOKS_BACK) store_result(offset - 1u, result);
            @else if offset == link_offsets.first && segment.first < segment.end {
                summary = Summary(scanned.total, offset - 1u, result);
            } else {
                store_result(offset - 1u, result);
            }
        }
        workgroupBarrier();
    }
    @if(!LOOKS_BACK) if thread == 0u {
        store_summary(link, summary);
    }
}
