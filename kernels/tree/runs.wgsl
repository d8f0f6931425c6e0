// A thread's run of events, as masks with a bit for each step. The first dispatch leaves them in
// `outline`, so events are read and classified once.
struct Run { pushes: u32, pops: u32, survivors: u32 }

fn has(mask: u32, step: u32) -> bool { return (mask & (1u << step)) != 0u; }

fn run_span(own: Run) -> Span {
    let paired = countOneBits(own.pushes ^ own.survivors);
    return Span(countOneBits(own.pops) - paired, countOneBits(own.survivors));
}

// The tile's number along the stream, as kernels/tile counts it.
fn in_stream(tile: u32) -> u32 { return along_walk(tile, tile_count()); }

// How many of this thread's items lie below the count.
fn items_in(tile: u32) -> u32 {
    return element_count() - min(element_count(), run_start(in_stream(tile)));
}

// A run takes two words: its pushes, and its pops together with its survivors.
fn run_word(tile: u32, word: u32) -> u32 {
    return args.runs_start + (2u * tile + word) * THREADS + thread;
}

// `select` for any T. Unlike a branch, it lets the loads behind many values be in flight together.
fn choose(if_false: T, if_true: T, condition: bool) -> T {
    var words = T_pack(if_false);
    var others = T_pack(if_true);
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = select(words[word], others[word], condition);
    }
    return T_unpack(words);
}

// The `count` lowest bits of a mask.
fn lowest(mask: u32, count: u32) -> u32 {
    var kept = select(mask, 0u, count == 0u);
    @rolled for (var left = countOneBits(kept); left > count; left--) {
        kept ^= 1u << highest_bit(kept);
    }
    return kept;
}

// One for each step of the run, and one for the entry under it. They are indexed only by constants,
// and so stay in registers: workgroup memory is too scarce to hold a value for each event.
var<private> values: array<T, ITEMS + 1u>;
