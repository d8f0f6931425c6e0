// Unique and run-length encoding: a select of the first key of each run. A run's length is the
// distance to the next one's start, so the scan also carries where the latest run started. An
// element's place in the inverse is the number of runs up to it, less one.
import plan::{GIVES_FIRSTS, GIVES_INVERSE, WAS_SORTED, count_out, lengths};
import kernel::basics::{NONE, THREADS, element_count, highest_bit, thread};
import tile::tile::{ITEMS, TILE, strip_start, tile_count};
import marks::keys::find_marks;
import marks::ranks::{is_last_tile, rank_tile};
import marks::heads(note_head)::{
    Earlier, has_many_heads, request_keys, store_keys, store_packed_keys,
};
import look_back::look_back(monoid = self, tile_count, fetch_strip, fold_strip)::{
    claim_tile, look_back,
};

struct T { runs: u32, last_start: u32 }
const T_WORDS = 2u;

fn identity() -> T { return T(0u, 0u); }

fn combine(left: T, right: T) -> T {
    return T(left.runs + right.runs, max(left.last_start, right.last_start));
}

fn T_pack(value: T) -> array<u32, T_WORDS> {
    return array<u32, T_WORDS>(value.runs, value.last_start);
}

fn T_unpack(words: array<u32, T_WORDS>) -> T { return T(words[0], words[1]); }

var<private> own_marks: u32;

fn fetch_strip(tile: u32) { own_marks = find_marks(tile); }

fn fold_strip(tile: u32) -> T {
    let last_start = strip_start(tile) + highest_bit(own_marks);
    return T(countOneBits(own_marks), select(0u, last_start, own_marks != 0u));
}

// Where an element lay before the sort, if there was one.
fn origin_of(index: u32) -> u32 {
    @if(WAS_SORTED) return plan::origins::load(index);
    @else return index;
}

// Each head ends the run before its own, but for the very first.
fn note_head(rank: u32, index: u32, index_before: u32) {
    if lengths::is_bound() && rank > 0u {
        lengths::store(rank - 1u, index - index_before);
    }
    @if(GIVES_FIRSTS) plan::firsts::store(rank, origin_of(index));
}

// Each strip's marks, and the runs before it.
var<workgroup> strips: array<vec2u, THREADS>;

// Here neighbouring threads take neighbouring elements.
fn store_inverse(tile: u32, runs_before: u32) {
    strips[thread] = vec2u(own_marks, runs_before);
    workgroupBarrier();
    let last = max(element_count(), 1u) - 1u;
    var origins: array<u32, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        origins[k] = origin_of(min(tile * TILE + k * THREADS + thread, last));
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let place = k * THREADS + thread;
        let strip = strips[place / ITEMS];
        let runs = strip.y + countOneBits(strip.x << (31u - place % ITEMS));
        if tile * TILE + place < element_count() {
            plan::inverse::store(origins[k], runs - 1u);
        }
    }
}

fn work(group: u32) {
    let tile = claim_tile(group);
    if tile == NONE {
        return;
    }
    let scanned = look_back(tile);
    let total = scanned.total;
    let ranks = rank_tile(scanned.before.runs, total.runs);

    if has_many_heads(ranks) {
        store_packed_keys(tile, own_marks, scanned.before.runs, ranks);
    }
    request_keys(tile, own_marks, scanned.before.runs - ranks.first, ranks.end - ranks.first);
    store_keys(tile, own_marks, Earlier(scanned.before.runs, scanned.before.last_start), ranks);
    @if(GIVES_INVERSE) store_inverse(tile, scanned.before.runs);
    if thread == 0u && is_last_tile(tile) {
        count_out::store(0u, total.runs);
        if lengths::is_bound() && total.runs > 0u {
            lengths::store(total.runs - 1u, element_count() - total.last_start);
        }
    }
}
