// A view of another's elements in the order that the view `indices` gives. As in segments::rows,
// each element of BITS bits has a word, or several, to itself.
param view, BITS;

import plan::indices;
import kernel::basics::element_count;
import elements::array(view, BITS) as single;
import single::WORDS;

const IS_WIDE = false;
const IS_PACKED = false;
const IS_ABSENT = view::IS_ABSENT;

// Even with no elements there is a load, of an index that nothing has written.
fn index_at(place: u32) -> u32 { return min(indices::load(place), max(element_count(), 1u) - 1u); }

fn load(word: u32) -> u32 {
    @if(BITS < 32u) return single::load(index_at(word))[0];
    @else return view::load(index_at(word / WORDS) * WORDS + word % WORDS);
}
