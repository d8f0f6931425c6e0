// An aligned array that moves 16 bytes at a time. A binding of vec4u would leave out its last
// words, so there are two: NAME has the quads before the word args.NAME_split, and NAME_words has
// words. WebGPU lets no two writable bindings overlap, so if NAME_IS_CUT the words begin at the
// split, a multiple of 256 bytes. Otherwise they are the whole array.
fn NAME_load(word: u32) -> u32 {
    if !NAME_IS_CUT {
        return NAME_words[word];
    }
    if word < args.NAME_split {
        return NAME[word / 4u][word % 4u];
    }
    return NAME_words[word - args.NAME_split];
}

// How many of the first `words` words can move as whole quads.
fn NAME_quads(words: u32) -> u32 { return min(words, args.NAME_split) / 4u; }
