// An array of elements of BITS bits as words, of which the first begins with its first element.
// Where the array starts in the middle of one of the view's words, each is cut from two of those.
param view, BITS;

import kernel::basics::words_of;
import elements::array(view, BITS)::{MAY_HAVE_LEAD, lead};

// The 32 bits from bit `shift` of `low` on. `shift` is less than 32.
fn funnel(low: u32, high: u32, shift: u32) -> u32 {
    return (low >> shift) | ((high << 1u) << (31u - shift));
}

// For a word that the array fills.
fn load(word: u32) -> u32 {
    @if(MAY_HAVE_LEAD) return as_loaded(view::load(word), view::load(word + u32(lead() != 0u)));
    @else return view::load(word);
}

// The last of the view's words that holds any of the first `count` elements.
fn last_word(count: u32) -> u32 { return max(words_of(count + lead(), BITS), 1u) - 1u; }

// The array's word `word`, given the view's words `word` and `word + 1`.
fn as_loaded(own: u32, after: u32) -> u32 { return funnel(own, after, lead() * BITS); }

// For any word, with no branch. What lies past the first `count` elements means nothing.
fn load_clamped(word: u32, count: u32) -> u32 {
    let own = view::load(min(word, last_word(count)));
    @if(MAY_HAVE_LEAD) return as_loaded(own, view::load(min(word + 1u, last_word(count))));
    @else return own;
}

// What the view's word `word` holds, given the array's words `word - 1` and `word`.
fn as_stored(before: u32, own: u32) -> u32 {
    return select(funnel(before, own, (32u - lead() * BITS) % 32u), own, lead() == 0u);
}
