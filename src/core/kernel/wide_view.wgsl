// A view of an aligned array that moves as quads, 16 bytes at a time. A binding of vec4u would
// leave out its last words, so there are two: `quads` has what lies before the word `split()`, and
// `words` has single words. WebGPU lets no two writable bindings overlap, so if IS_CUT the words
// begin at the split, a multiple of 256 bytes. Otherwise they are the whole array.
param quads, words, split, IS_CUT;

const IS_WIDE = true;
const IS_ABSENT = false;
const IS_PACKED = false;

fn load(word: u32) -> u32 {
    if !IS_CUT {
        return words[word];
    }
    if word < split() {
        return quads[word / 4u][word % 4u];
    }
    return words[word - split()];
}

// How many of the first `count` words can move as whole quads.
fn whole_quads(count: u32) -> u32 { return min(count, split()) / 4u; }
