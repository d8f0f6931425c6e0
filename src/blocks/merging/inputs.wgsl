// Single words, or narrow elements, from either of the two views that a merge reads.
param left, right, BITS;

import elements::array(view = left, BITS = min(BITS, 32u)) as left_words;
import elements::array(view = right, BITS = min(BITS, 32u)) as right_words;

fn load(is_left: bool, index: u32) -> u32 {
    var word: u32;
    if is_left || plan::HAS_ONE_INPUT {
        word = left_words::load(index)[0];
    } else {
        word = right_words::load(index)[0];
    }
    return word;
}
