// A workgroup's share of a reduce whose operands commute. Nothing needs staging: each thread folds
// the quads that it loads. Elements have one word or two.
import kernel::basics::{THREADS, element_count, thread};
import user::{T, combine, identity};
import tile::tile::ITEMS;
import plan::input;

const LOADS = ITEMS * user::In_WORDS / 4u;
const QUAD_ITEMS = 4u / user::In_WORDS;

fn lift_words(words: array<u32, user::In_WORDS>, index: u32) -> T {
    return user::lift(user::In_unpack(words), args.first_index + index);
}

fn fold_share(group: u32, groups: u32) -> T {
    let count = element_count();
    let end = input::whole_quads(count * user::In_WORDS);
    var folded = identity();
    var words: array<u32, user::In_WORDS>;
    let stride = groups * THREADS;
    @rolled for (var first = group * THREADS * LOADS; first < end; first += stride * LOADS) {
        var quads: array<vec4u, LOADS>;
        @unroll for (var k = 0u; k < LOADS; k++) {
            quads[k] = input::quads[min(first + k * THREADS + thread, end - 1u)];
        }
        @unroll for (var k = 0u; k < LOADS; k++) {
            let quad = first + k * THREADS + thread;
            var in_quad = identity();
            @unroll for (var item = 0u; item < QUAD_ITEMS; item++) {
                @unroll for (var word = 0u; word < user::In_WORDS; word++) {
                    words[word] = quads[k][item * user::In_WORDS + word];
                }
                in_quad = combine(in_quad, lift_words(words, quad * QUAD_ITEMS + item));
            }
            if quad < end {
                folded = combine(folded, in_quad);
            }
        }
    }

    // The few elements after the last whole quad.
    let rest = end * QUAD_ITEMS;
    @rolled for (var index = rest + group * THREADS + thread; index < count; index += stride) {
        @unroll for (var word = 0u; word < user::In_WORDS; word++) {
            words[word] = input::load(index * user::In_WORDS + word);
        }
        folded = combine(folded, lift_words(words, index));
    }
    return folded;
}
