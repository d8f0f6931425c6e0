// Single elements of BITS bits in a view: 8, 16, or any number of whole words. A narrow element,
// one of less than a word, is held in the low bits of one.
param view, BITS;

const WORDS = (BITS + 31u) / 32u;
alias Element = array<u32, WORDS>;

const IS_NARROW = BITS < 32u;
const WORD_BITS = min(BITS, 32u); // That an element has in each of its words.
const PER_WORD = 32u / WORD_BITS;

// The two halves of a load. Nothing waits for memory until the element is picked out.
fn request(index: u32) -> Element {
    var words: Element;
    @unroll for (var word = 0u; word < WORDS; word++) {
        words[word] = view::load(index / PER_WORD * WORDS + word);
    }
    return words;
}

fn pick(requested: Element, index: u32) -> Element {
    @if(IS_NARROW) return Element(extractBits(requested[0], index % PER_WORD * BITS, BITS));
    @else return requested;
}

fn load(index: u32) -> Element { return pick(request(index), index); }

// The view must be of the kind that pfx_element_view gives. Other threads may be storing the other
// elements of a word.
fn store(index: u32, element: Element) {
    var words = element;
    @if(IS_NARROW) {
        let shift = index % PER_WORD * BITS;
        view::merge(index / PER_WORD, words[0] << shift, ((1u << BITS) - 1u) << shift);
    }
    @else @unroll for (var word = 0u; word < WORDS; word++) {
        view::store(index * WORDS + word, words[word]);
    }
}
