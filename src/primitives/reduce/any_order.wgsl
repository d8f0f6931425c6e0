// A workgroup's share of a reduce whose operands commute. Nothing needs staging: each thread folds
// the quads that it loads. Elements have up to two words.
import plan::IN_BITS;
import kernel::basics::{THREADS, element_count, thread};
import user::{T, combine, identity};
import tile::tile::ITEMS;
import elements::array(view = plan::input, BITS = IN_BITS) as input;
import elements::groups(view = plan::input, BITS = IN_BITS) as quads;
import quads::GROUP;
import reduce::streak::{begin_streak, extend, takes};

const LOADS = ITEMS / GROUP;

fn lift_words(words: input::Element, index: u32) -> T {
    return user::lift(user::In_unpack(words), args.first_index + index);
}

fn fold_share(group: u32, groups: u32) -> T {
    let count = element_count();
    let end = quads::whole_groups(count);
    var folded = identity();
    let stride = groups * THREADS;
    @rolled for (var first = group * THREADS * LOADS; first < end; first += stride * LOADS) {
        var loaded: array<vec4u, LOADS>;
        @unroll for (var k = 0u; k < LOADS; k++) {
            loaded[k] = quads::load(min(first + k * THREADS + thread, end - 1u));
        }
        var streak = begin_streak(lift_words(quads::item(loaded[0], 0u), (first + thread) * GROUP));
        @unroll for (var k = 0u; k < LOADS; k++) {
            let quad = first + k * THREADS + thread;
            var longer = streak;
            @unroll for (var item = 0u; item < GROUP; item++) {
                if k + item > 0u {
                    let words = quads::item(loaded[k], item);
                    longer = extend(longer, lift_words(words, min(quad, end - 1u) * GROUP + item));
                }
            }
            if takes(quad < end) {
                streak = longer;
            }
        }
        if first + thread < end {
            folded = combine(folded, streak.value);
        }
    }

    // The few elements after the last whole quad.
    let rest = end * GROUP;
    @rolled for (var index = rest + group * THREADS + thread; index < count; index += stride) {
        folded = combine(folded, lift_words(input::load(index), index));
    }
    return folded;
}
