// A thread's strip of events, as masks with a bit for each step. The first dispatch leaves them in
// `outline`, so events are read and classified once.
import plan::{STRIP_WORDS, outline};
import kernel::basics::{THREADS, element_count, highest_bit, thread};
import user::{T, T_WORDS, T_pack, T_unpack};
import tile::tile::{ITEMS, strip_start, tile_count};
import tree::spans::{along_walk, Span};

struct Strip { pushes: u32, pops: u32, survivors: u32 }

fn has(mask: u32, step: u32) -> bool { return (mask & (1u << step)) != 0u; }

fn strip_span(own: Strip) -> Span {
    let paired = countOneBits(own.pushes ^ own.survivors);
    return Span(countOneBits(own.pops) - paired, countOneBits(own.survivors));
}

// The tile's number along the stream, as tile::tile counts it.
fn in_stream(tile: u32) -> u32 { return along_walk(tile, tile_count()); }

// How many of this thread's items lie below the count.
fn items_in(tile: u32) -> u32 {
    return element_count() - min(element_count(), strip_start(in_stream(tile)));
}

// A strip is kept as two masks: its pushes, and its pops together with its survivors. Those of a
// short one share a word.
fn strip_word(tile: u32, word: u32) -> u32 {
    return args.strips_start + (STRIP_WORDS * tile + word) * THREADS + thread;
}

fn record_strip(tile: u32, own: Strip) {
    let marked = own.pops | own.survivors;
    @if(STRIP_WORDS == 1u) outline::store(strip_word(tile, 0u), own.pushes | (marked << 16u));
    @else {
        outline::store(strip_word(tile, 0u), own.pushes);
        outline::store(strip_word(tile, 1u), marked);
    }
}

fn load_strip(tile: u32) -> Strip {
    let first = outline::load(strip_word(tile, 0u));
    @if(STRIP_WORDS == 1u) let masks = vec2u(first & 0xffffu, first >> 16u);
    @else let masks = vec2u(first, outline::load(strip_word(tile, 1u)));
    return Strip(masks.x, masks.y & ~masks.x, masks.y & masks.x);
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
    var surviving = select(mask, 0u, count == 0u);
    @rolled for (var left = countOneBits(surviving); left > count; left--) {
        surviving ^= 1u << highest_bit(surviving);
    }
    return surviving;
}

// One for each step of the strip, and one for the entry under it. They are indexed only by
// constants, and so stay in registers: workgroup memory is too scarce to hold a value for each
// event.
var<private> values: array<T, ITEMS + 1u>;
