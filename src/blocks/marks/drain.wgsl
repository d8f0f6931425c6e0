// Copies `count` packed elements of WORDS words to a view, from its element `first` on.
param view, WORDS;

import kernel::basics::{THREADS, thread};
import marks::ranks::packed_word;

fn drain(first: u32, count: u32) {
    let start = first * WORDS;
    let words = count * WORDS;
    // Threads take words by their place in the array, which gives subgroups whole cache lines.
    for (var word = (thread - start) % THREADS; word < words; word += THREADS) {
        view::store(start + word, packed_word(word));
    }
}
