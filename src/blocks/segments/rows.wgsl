// A view of rows that lie `stride()` elements apart in another view, as if they had no gaps between
// them. Elements have WORDS words.
param view, stride, WORDS;

const IS_WIDE = false;
const IS_ABSENT = view::IS_ABSENT;

fn place_of(word: u32) -> u32 {
    let row = word / WORDS / args.row_length;
    return word + row * (stride() - args.row_length) * WORDS;
}

fn load(word: u32) -> u32 { return view::load(place_of(word)); }
fn store(word: u32, value: u32) { view::store(place_of(word), value); }
