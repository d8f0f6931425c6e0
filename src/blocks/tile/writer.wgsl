// Stores this thread's strip to a view whose elements have BITS bits.
param view, BITS;

import kernel::basics::{THREADS, thread, words_of};
import elements::array(view, BITS)::{MAY_HAVE_LEAD, PER_WORD, store_within, word_of};
import elements::words(view, BITS)::as_stored;
import tile::tile::{ITEMS, strip_start};
import tile::stage::{
    TURNS, WINDOW, cell_ahead, cell_load, cell_store, own_turn, quad_load, row_cell, row_store,
    stage_cell,
};

const STRIP = ITEMS * BITS / 32u;
const WORDS = (BITS + 31u) / 32u;
const QUADS = (STRIP + 3u) / 4u;
const TURN_WORDS = WINDOW * STRIP;
const SHARES_WORDS = view::IS_PACKED && MAY_HAVE_LEAD;

var<private> strip: array<vec4u, QUADS>;

// `item` should be a constant. Put every item, wanted or not: a register that is only sometimes
// written must keep its zero from the start of the kernel.
fn put(item: u32, element: array<u32, WORDS>) {
    var words = element;
    @unroll for (var word = 0u; word < WORDS; word++) {
        let at = item * BITS / 32u + word;
        if BITS < 32u {
            words[word] = insertBits(
                strip[at / 4u][at % 4u], words[word], item * BITS % 32u,
                min(BITS, 32u));
        }
        strip[at / 4u][at % 4u] = words[word];
    }
}

fn deposit() {
    @unroll for (var quad = 0u; quad < QUADS; quad++) {
        row_store(quad, STRIP, strip[quad]);
    }
}

// Narrow elements may end in the middle of a word, whose other bits must survive.
fn keep_neighbours(tile: u32, count: u32) {
    let used_bits = count % 32u * BITS % 32u;
    let item = count - 1u - strip_start(tile);
    if BITS < 32u && used_bits != 0u && item < ITEMS {
        let cell = row_cell(item * BITS / 32u);
        let old = view::load(words_of(count, BITS) - 1u);
        cell_store(cell, insertBits(old, cell_load(cell), 0u, used_bits));
    }
}

// Copies the stage to words `start` to `end` of the view.
@if(view::IS_WIDE) fn store_window(start: u32, end: u32) {
    let quads = view::whole_quads(end);
    @unroll for (var k = 0u; k < (TURN_WORDS / 4u + THREADS - 1u) / THREADS; k++) {
        if start / 4u + k * THREADS + thread < quads {
            view::quads[start / 4u + k * THREADS + thread] = quad_load(k * THREADS + thread, STRIP);
        }
    }
    // The words that are left go to the last threads, which are the likeliest to have had none.
    let first = max(start, 4u * quads) + (THREADS - 1u - thread);
    @rolled for (var word = first; word < end; word += THREADS) {
        if word >= view::split() {
            view::words[word - view::split()] = cell_load(stage_cell(word - start, STRIP));
        } else if word % 4u == 0u {
            // A store to one part of a quad may write all four, so a partial quad is merged.
            let is_ours = vec4u(0u, 1u, 2u, 3u) < vec4u(end % 4u);
            view::quads[quads] =
                select(view::quads[quads], quad_load(quads - start / 4u, STRIP), is_ours);
        }
    }
}
@else fn store_window(start: u32, end: u32) {
    var word = thread;
    if start + TURN_WORDS == end {
        @unroll for (var k = 0u; k < TURN_WORDS / THREADS; k++) {
            let cell = cell_ahead(thread, k * THREADS, STRIP);
            view::store(start + k * THREADS + thread, cell_load(cell));
        }
        word += TURN_WORDS / THREADS * THREADS;
    }
    @rolled for (; start + word < end; word += THREADS) {
        view::store(start + word, cell_load(stage_cell(word, STRIP)));
    }
}

// For narrow elements that may start in the middle of a word, and so share the words at both ends
// of the window with other workgroups.
fn store_packed(start: u32, count: u32) {
    let first = start * PER_WORD;
    let end = min(first + TURN_WORDS * PER_WORD, count);
    // In a whole window, the rounds after the first have only whole words.
    var skipped = 0u;
    if end - first == TURN_WORDS * PER_WORD {
        @unroll for (var k = 1u; k < TURN_WORDS / THREADS; k++) {
            let before = cell_load(cell_ahead(thread + THREADS - 1u, (k - 1u) * THREADS, STRIP));
            let own = cell_load(cell_ahead(thread, k * THREADS, STRIP));
            view::store_word(start + k * THREADS + thread, as_stored(before, own));
        }
        skipped = (max(TURN_WORDS / THREADS, 1u) - 1u) * THREADS;
    }
    @rolled for (var word = thread; start + word <= word_of(end - 1u); word += THREADS) {
        let before = cell_load(stage_cell(max(word, 1u) - 1u, STRIP));
        let own = cell_load(stage_cell(min(word, TURN_WORDS - 1u), STRIP));
        store_within(start + word, as_stored(before, own), first, end);
        word += select(0u, skipped, word < THREADS);
    }
}

// Stores a tile of the first `count` elements. The stage must be free.
fn flush(tile: u32, count: u32) {
    let words = select(words_of(count, BITS), 0u, view::IS_ABSENT);
    let first = tile * THREADS * STRIP;
    @rolled for (var turn = 0u; turn < TURNS; turn++) {
        let start = first + turn * TURN_WORDS;
        if start >= words {
            break;
        }
        if turn > 0u {
            workgroupBarrier();
        }
        if turn == own_turn() {
            deposit();
            @if(!SHARES_WORDS) keep_neighbours(tile, count);
        }
        workgroupBarrier();
        @if(SHARES_WORDS) store_packed(start, count);
        @else store_window(start, min(start + TURN_WORDS, words));
    }
}
