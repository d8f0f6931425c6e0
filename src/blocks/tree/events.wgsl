// Stands in for a tile reader where a strip's events are so few bytes that neighbouring threads
// share cache lines anyway. A strip may be shorter than a word.
import plan::EVENT_BITS;
import elements::words(view = plan::events, BITS = EVENT_BITS)::load_clamped;
import tile::tile::{ITEMS, strip_start};

const STRIP_WORDS = (ITEMS * EVENT_BITS + 31u) / 32u;
const WORDS = (EVENT_BITS + 31u) / 32u;

var<private> event_words: array<u32, STRIP_WORDS>;

fn fetch(tile: u32, count: u32) {
    let start = strip_start(tile);
    let first = start / 32u * EVENT_BITS + start % 32u * EVENT_BITS / 32u;
    @unroll for (var word = 0u; word < STRIP_WORDS; word++) {
        event_words[word] = load_clamped(first + word, count);
    }
    if ITEMS * EVENT_BITS < 32u {
        event_words[0] >>= start * EVENT_BITS % 32u;
    }
}

fn item(nth: u32) -> array<u32, WORDS> {
    var words: array<u32, WORDS>;
    @unroll for (var word = 0u; word < WORDS; word++) {
        let whole = event_words[nth * EVENT_BITS / 32u + word];
        words[word] = extractBits(whole, nth * EVENT_BITS % 32u, min(EVENT_BITS, 32u));
    }
    return words;
}
