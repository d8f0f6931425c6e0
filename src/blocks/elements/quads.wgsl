// Single elements of WORDS words, a multiple of four, in a plain array of vec4u. The functions are
// those of elements::array.
param data, WORDS;

const QUADS = WORDS / 4u;

fn load(index: u32) -> array<u32, WORDS> {
    var words: array<u32, WORDS>;
    @unroll for (var k = 0u; k < QUADS; k++) {
        var quad = data[index * QUADS + k];
        @unroll for (var part = 0u; part < 4u; part++) {
            words[4u * k + part] = quad[part];
        }
    }
    return words;
}

fn store(index: u32, element: array<u32, WORDS>) {
    var words = element;
    @unroll for (var k = 0u; k < QUADS; k++) {
        data[index * QUADS + k] =
            vec4u(words[4u * k], words[4u * k + 1u], words[4u * k + 2u], words[4u * k + 3u]);
    }
}
