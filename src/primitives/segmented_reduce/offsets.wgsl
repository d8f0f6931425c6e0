// Reduce by offsets: a segmented scan, from which each offset fetches the segment that it ends. The
// threads take turns to stage their results, and all the while go through the offsets in order.
//
// Only one segment of a link can depend on earlier links. So no link looks back: it leaves
// that segment to segmented_reduce::carry.
import plan::offsets;
import kernel::basics::{NONE, THREADS, thread};
import tile::tile::{ITEMS, TILE};
import tile::stage::{TURNS, WINDOW, cell_load, cell_store, own_turn, row_cell, stage_cell};
import segments::links::{link_count, segment_count};
import segments::strip::own;
import segments::offsets::{fetch_strip, link_elements, link_offsets, Span};
import segments::fold(fetch_strip, SKIPS_DEAD = true)::{fold_item, fold_strip};
import segmented_reduce::results(fold_item, SKIPS_DEAD = true)::{
    RESULT_WORDS, find_results, Result, results,
};
import segmented_reduce::store::store_result;
import segmented_reduce::summary::{store_summary, Summary};
import segments::monoid;
import collectives::workgroup(monoid)::workgroup_scan;

const TURN_ELEMENTS = WINDOW * ITEMS;

fn segment_before(offset: u32) -> Span {
    let within = min(offset, segment_count());
    return Span(offsets::load(max(within, 1u) - 1u), offsets::load(within));
}

fn stage_results() {
    @unroll for (var item = 0u; item < ITEMS; item++) {
        @unroll for (var word = 0u; word < RESULT_WORDS; word++) {
            cell_store(row_cell(item * RESULT_WORDS + word), results[item][word]);
        }
    }
}

fn result_of(segment: Span, total: user::T) -> user::T {
    var words: Result;
    @unroll for (var word = 0u; word < RESULT_WORDS; word++) {
        let staged = segment.end % TURN_ELEMENTS * RESULT_WORDS + word;
        words[word] = cell_load(stage_cell(staged, ITEMS * RESULT_WORDS));
    }
    var result = user::T_unpack(words);
    if segment.end >= link_elements.end {
        result = total;
    }
    if segment.end <= segment.first {
        result = user::identity();
    }
    return result;
}

fn work(link: u32) {
    if link >= link_count() {
        return;
    }
    let scanned = workgroup_scan(fold_strip(link));
    var summary = Summary(scanned.total, NONE, user::identity());
    var offset = max(link_offsets.first, 1u) + thread;
    var next = segment_before(offset);
    find_results(scanned.before.value);

    @rolled for (var turn = 0u; turn < TURNS; turn++) {
        if turn == own_turn() && own.heads != 0u {
            stage_results();
        }
        workgroupBarrier();
        let turn_end = own.tile * TILE + (turn + 1u) * TURN_ELEMENTS;
        let last = select(turn_end - 1u, NONE, turn + 1u == TURNS);
        @rolled for (; offset < link_offsets.end && next.end <= last; offset += THREADS) {
            let segment = next;
            next = segment_before(offset + THREADS);
            let result = result_of(segment, scanned.total.value);
            if offset == link_offsets.first && segment.first < segment.end {
                summary = Summary(scanned.total, offset - 1u, result);
            } else {
                store_result(offset - 1u, result);
            }
        }
        workgroupBarrier();
    }
    if thread == 0u {
        store_summary(link, summary);
    }
}
