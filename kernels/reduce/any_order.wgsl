// A workgroup's share of a reduce whose operands commute. Nothing needs staging: each thread folds
// the quads that it loads. Elements have one word or two.
const TILE = THREADS * ITEMS;
const LOADS = ITEMS * user_In_WORDS / 4u;
const QUAD_ITEMS = 4u / user_In_WORDS;

fn lift_words(words: array<u32, user_In_WORDS>, index: u32) -> T {
    return user_lift(user_In_unpack(words), args.first_index + index);
}

fn fold_share(group: u32, groups: u32) -> T {
    let count = element_count();
    let end = input_quads(count * user_In_WORDS);
    var folded = identity();
    var words: array<u32, user_In_WORDS>;
    let stride = groups * THREADS;
    @rolled for (var first = group * THREADS * LOADS; first < end; first += stride * LOADS) {
        var quads: array<vec4u, LOADS>;
        @unroll for (var k = 0u; k < LOADS; k++) {
            quads[k] = input[min(first + k * THREADS + thread, end - 1u)];
        }
        @unroll for (var k = 0u; k < LOADS; k++) {
            let quad = first + k * THREADS + thread;
            var in_quad = identity();
            @unroll for (var item = 0u; item < QUAD_ITEMS; item++) {
                @unroll for (var word = 0u; word < user_In_WORDS; word++) {
                    words[word] = quads[k][item * user_In_WORDS + word];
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
        @unroll for (var word = 0u; word < user_In_WORDS; word++) {
            words[word] = input_load(index * user_In_WORDS + word);
        }
        folded = combine(folded, lift_words(words, index));
    }
    return folded;
}
