// Stores a tile's results of BITS bits, neighbouring threads taking neighbouring words, so that any
// size is as fast. `word_at(source, result, word)` gives one, or all of a narrow result.
param view, BITS, Source, word_at;

import plan::ITEMS;
import kernel::basics::{THREADS, thread};
import elements::span(view, BITS, word_at = nth_word)::store_span;

const WORDS = (BITS + 31u) / 32u;

var<private> drained: Source;

fn nth_word(nth: u32) -> u32 { return word_at(drained, nth / WORDS, nth % WORDS); }

// A whole tile needs no guards, so many of its words can be in flight.
fn store_tile(first: u32) {
    @rolled for (var turn = 0u; turn < WORDS; turn++) {
        let own = turn * THREADS * ITEMS + thread;
        var words: array<u32, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            words[k] = nth_word(own + k * THREADS);
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            view::store(first * WORDS + own + k * THREADS, words[k]);
        }
    }
}

fn drain(source: Source, first: u32, size: u32) {
    drained = source;
    @if(BITS >= 32u) if size == THREADS * ITEMS {
        store_tile(first);
        return;
    }
    store_span(first, size);
}
