// A whole workgroup stores consecutive elements of BITS bits, from any index on. `word_at(k)` gives
// their words in order, and a narrow element has one to itself. The view must be of the kind that
// pfx_element_view gives.
param view, BITS, word_at;

import kernel::basics::{THREADS, thread};
import elements::array(view, BITS)::{IS_NARROW, PER_WORD, WORDS, bit_of, store_within, word_of};

// Threads take words by their place in the array, which gives subgroups whole cache lines.
fn store_span(first: u32, count: u32) {
    let start = word_of(first);
    @if(IS_NARROW) let words = select(word_of(first + count - 1u) + 1u - start, 0u, count == 0u);
    @else let words = count * WORDS;
    for (var word = (thread - start) % THREADS; word < words; word += THREADS) {
        @if(IS_NARROW) {
            var value = 0u;
            @unroll for (var k = 0u; k < PER_WORD; k++) {
                // Places before the first element wrap around, and are clamped as later ones are.
                let element = min(word * PER_WORD + k - bit_of(first) / BITS, count - 1u);
                value = insertBits(value, word_at(element), k * BITS, BITS);
            }
            store_within(start + word, value, first, first + count);
        }
        @else view::store(start + word, word_at(word));
    }
}
