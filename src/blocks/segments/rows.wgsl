// A view of rows that lie `stride()` elements apart in another view, as if they had no gaps between
// them. Rows of narrow elements may start in the middle of a word, so here each element of BITS
// bits has a word, or several, to itself.
param view, stride, BITS;

import elements::array(view, BITS) as single;
import single::WORDS;

const IS_WIDE = false;
const IS_PACKED = false;
const IS_ABSENT = view::IS_ABSENT;

fn place_of(word: u32) -> u32 {
    let row = word / WORDS / args.row_length;
    return word + row * (stride() - args.row_length) * WORDS;
}

fn load(word: u32) -> u32 {
    @if(BITS < 32u) return single::load(place_of(word))[0];
    @else return view::load(place_of(word));
}

fn store(word: u32, value: u32) {
    @if(BITS < 32u) single::store(place_of(word), single::Element(value));
    @else view::store(place_of(word), value);
}
