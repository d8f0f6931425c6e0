// Single elements of BITS bits in a view: 8, 16, or any number of whole words. A narrow element,
// one of less than a word, is held in the low bits of one.
param view, BITS;

const WORDS = (BITS + 31u) / 32u;
alias Element = array<u32, WORDS>;

const IS_NARROW = BITS < 32u;
const WORD_BITS = min(BITS, 32u); // That an element has in each of its words.
const PER_WORD = 32u / WORD_BITS;

const MAY_HAVE_LEAD = IS_NARROW && plan::ANY_OFFSET;

// The places in the view's first word that lie before the array.
fn lead() -> u32 {
    @if(MAY_HAVE_LEAD) return view::lead_bytes() / (BITS / 8u);
    @else return 0u;
}

// Where an element begins: in which of the view's words, and at which bit.
fn word_of(index: u32) -> u32 { return (index + lead()) / PER_WORD * WORDS; }
fn bit_of(index: u32) -> u32 { return (index + lead()) % PER_WORD * WORD_BITS; }

// The two halves of a load. Nothing waits for memory until the element is picked out.
fn request(index: u32) -> Element {
    var words: Element;
    @unroll for (var word = 0u; word < WORDS; word++) {
        words[word] = view::load(word_of(index) + word);
    }
    return words;
}

fn pick(requested: Element, index: u32) -> Element {
    @if(IS_NARROW) return Element(extractBits(requested[0], bit_of(index), BITS));
    @else return requested;
}

fn load(index: u32) -> Element { return pick(request(index), index); }

// The view must be of the kind that pfx_element_view gives. Other threads may be storing the other
// elements of a word.
fn store(index: u32, element: Element) {
    var words = element;
    @if(IS_NARROW) view::merge(
        word_of(index), words[0] << bit_of(index), ((1u << BITS) - 1u) << bit_of(index));
    @else @unroll for (var word = 0u; word < WORDS; word++) {
        view::store(word_of(index) + word, words[word]);
    }
}

// For narrow elements: stores one of the view's words, as far as it holds those from `first` to
// before `end`. It must hold at least one of them.
fn store_within(word: u32, value: u32, first: u32, end: u32) {
    let low = select(0u, bit_of(first), word == word_of(first));
    let high = select(32u, bit_of(end), word == word_of(end));
    if high - low == 32u {
        view::store_word(word, value);
    } else {
        view::merge(word, value, ((1u << (high - low)) - 1u) << low);
    }
}
