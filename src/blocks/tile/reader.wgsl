// Fetches this thread's strip from a view whose elements have BITS bits.
param view, BITS;

import kernel::basics::{NONE, THREADS, element_count, thread, words_of};
import elements::words(view, BITS)::{MAY_HAVE_LEAD, as_loaded, last_word};
import tile::tile::{ITEMS, own_strip};
import tile::stage::{
    TURNS, WINDOW, cell_ahead, cell_store, own_row, own_turn, quad_store, row_load,
};

const STRIP = ITEMS * BITS / 32u;
const WORDS = (BITS + 31u) / 32u;
const QUADS = (STRIP + 3u) / 4u;
const TURN_WORDS = WINDOW * STRIP;

// Holds the words as they were loaded until this thread's turn, and its strip after that.
var<private> strip: array<vec4u, QUADS>;

// Narrow elements may start in the middle of a word, and a strip then ends in this one.
var<private> word_after: u32;

// Past the end the loads repeat the last quad or word, so that no branch keeps them from being in
// flight together.
fn load_words(start: u32, count: u32) {
    @if(view::IS_WIDE) {
        let last = max(view::whole_quads(words_of(count, BITS)), 1u) - 1u;
        @unroll for (var k = 0u; k < QUADS; k++) {
            strip[k] = view::quads[min(start / 4u + k * WINDOW + own_row(), last)];
        }
    }
    // Without clamps, the loads share one address.
    @else if start + TURN_WORDS <= last_word(count) {
        @unroll for (var k = 0u; k < STRIP; k++) {
            strip[k / 4u][k % 4u] = view::load(start + own_row() + k * WINDOW);
        }
    } else {
        @unroll for (var k = 0u; k < STRIP; k++) {
            let word = min(start + k * WINDOW + own_row(), last_word(count));
            strip[k / 4u][k % 4u] = view::load(word);
        }
    }
}

fn stage_words() {
    @if(view::IS_WIDE) @unroll for (var k = 0u; k < QUADS; k++) {
        if k < STRIP / 4u || 4u * (k * WINDOW + own_row()) < TURN_WORDS {
            quad_store(own_row(), k * WINDOW, STRIP, strip[k]);
        }
    }
    @else @unroll for (var k = 0u; k < STRIP; k++) {
        cell_store(cell_ahead(own_row(), k * WINDOW, STRIP), strip[k / 4u][k % 4u]);
    }
}

// The words after the last whole quad. They are fewer than 64, so a quad for each thread will do.
fn stage_rest(start: u32, words: u32) {
    let first = max(start, 4u * view::whole_quads(words));
    let end = min(start + TURN_WORDS, words);
    if first < end {
        workgroupBarrier();
        let word = first + 4u * thread;
        if word < end {
            let at = min(vec4u(word) + vec4u(0u, 1u, 2u, 3u), vec4u(end - 1u));
            quad_store((word - start) / 4u, 0u, STRIP,
                vec4u(view::load(at.x), view::load(at.y), view::load(at.z), view::load(at.w)));
        }
    }
}

// Takes a tile of the first `count` elements of the array. Has barriers, and leaves the stage free.
fn fetch(tile: u32, count: u32) {
    request(tile, count);
    receive(tile, count);
}

// The two halves of a fetch, so that other work can go on while the loads are in flight.
fn request(tile: u32, count: u32) {
    let first = tile * THREADS * STRIP;
    load_words(first + own_turn() * TURN_WORDS, count);
    @if(MAY_HAVE_LEAD) word_after =
        view::load(min(first + (own_strip() + 1u) * STRIP, last_word(count)));
}

fn receive(tile: u32, count: u32) {
    // Callers count on a barrier here.
    @if(view::IS_ABSENT) workgroupBarrier();
    @else pass_through_stage(tile, count);
    @if(MAY_HAVE_LEAD) @unroll for (var k = 0u; k < STRIP; k++) {
        let next = min(k + 1u, STRIP - 1u);
        let after = select(word_after, strip[next / 4u][next % 4u], next > k);
        strip[k / 4u][k % 4u] = as_loaded(strip[k / 4u][k % 4u], after);
    }
}

fn pass_through_stage(tile: u32, count: u32) {
    let words = words_of(count, BITS);
    let first = tile * THREADS * STRIP;
    @rolled for (var turn = 0u; turn < TURNS; turn++) {
        let start = first + turn * TURN_WORDS;
        if TURNS > 1u && start >= words {
            break;
        }
        if turn == own_turn() {
            stage_words();
        }
        @if(view::IS_WIDE) stage_rest(start, words);
        workgroupBarrier();
        if turn == own_turn() {
            @unroll for (var quad = 0u; quad < QUADS; quad++) {
                strip[quad] = row_load(quad, STRIP);
            }
        }
        workgroupBarrier();
    }
}

// Changes nothing, since no count is NONE. But a compiler can no longer keep what it has worked out
// from the strip for later, which for narrow elements would take a register for each.
fn forget() {
    @if(BITS < 32u) @unroll for (var quad = 0u; quad < QUADS; quad++) {
        strip[quad] ^= vec4u(u32(element_count() == NONE));
    }
}

// `nth` should be a constant. An element narrower than a word comes in the low bits.
fn item(nth: u32) -> array<u32, WORDS> {
    var words: array<u32, WORDS>;
    @unroll for (var word = 0u; word < WORDS; word++) {
        let at = nth * BITS / 32u + word;
        words[word] = extractBits(
            strip[at / 4u][at % 4u], nth * BITS % 32u, min(BITS, 32u));
    }
    return words;
}
