// Single elements of BITS bits. If IN_QUADS, `view` is an array of vec4u, and otherwise a view of
// words.
param view, BITS, IN_QUADS;

const WORDS = (BITS + 31u) / 32u;

fn element(index: u32) -> array<u32, WORDS> {
    var words: array<u32, WORDS>;
    @if(IN_QUADS) @unroll for (var k = 0u; k < WORDS / 4u; k++) {
        var quad = view[index * (WORDS / 4u) + k];
        @unroll for (var part = 0u; part < 4u; part++) {
            words[4u * k + part] = quad[part];
        }
    }
    @elif(BITS == 16u) words[0] = extractBits(view::load(index / 2u), index % 2u * 16u, 16u);
    @else @unroll for (var word = 0u; word < WORDS; word++) {
        words[word] = view::load(index * WORDS + word);
    }
    return words;
}

// For elements of whole words.
fn set_element(index: u32, value: array<u32, WORDS>) {
    var words = value;
    @if(IN_QUADS) @unroll for (var k = 0u; k < WORDS / 4u; k++) {
        view[index * (WORDS / 4u) + k] =
            vec4u(words[4u * k], words[4u * k + 1u], words[4u * k + 2u], words[4u * k + 3u]);
    }
    @else @unroll for (var word = 0u; word < WORDS; word++) {
        view::store(index * WORDS + word, words[word]);
    }
}
