// Stores a scan's 8- or 16-bit results. `value_of(item)` gives each of a thread's ITEMS.
//
// Where PER_WORD neighbouring threads hold a word's elements, item after item, they trade a set of
// PER_WORD items through workgroup memory, and each stores one whole word. Any other element takes
// two atomics.
param ITEMS, value_of;

import plan::{IS_BUILT_IN, OUT_BITS, OUT_HAS_GAPS};
import kernel::basics::{THREADS, thread};
import lines::arrays::{Run, finished, out_address, output};
import lines::shape::{block_size, inner};

const PER_WORD = output::PER_WORD;

// Of a thread, at a time. With more workgroup memory, NVIDIA's compiler takes far more registers.
const SETS = 2u;
var<workgroup> traded: array<vec2u, THREADS>;

// How many consecutive elements of `out` lie between two gaps.
fn stretch() -> u32 {
    let rows = select(inner(), block_size(), args.out_length_stride == inner());
    return select(1u, rows, args.out_inner_stride == 1u);
}

// The set of items from `first` on, in one word.
fn pack_set(run: Run, first: u32) -> u32 {
    var word = 0u;
    @unroll for (var k = 0u; k < PER_WORD; k++) {
        // The caller's `finish` may write, so it sees only results that exist.
        if IS_BUILT_IN || first + k < run.items {
            let result = finished(run.first + (first + k) * run.step,
                                  value_of(min(first + k, ITEMS - 1u)));
            word = insertBits(word, result[0], k * OUT_BITS, OUT_BITS);
        }
    }
    return word;
}

// All the threads that share the set's words get the same answer. `place` is this one's in a word.
fn fills_words(run: Run, first: u32, place: u32) -> bool {
    let start = run.first + first * run.step - place;
    let reach = (PER_WORD - 1u) * (run.step + 1u);
    var fills = (first + PER_WORD <= run.items) & (place <= run.before) &
                (PER_WORD - 1u - place <= run.after) & (reach < run.end - start);
    if OUT_HAS_GAPS {
        fills &= reach < stretch() - start % stretch();
    }
    return fills;
}

fn store_set(run: Run, first: u32, nth: u32, own: u32, trades: bool) {
    let index = run.first + first * run.step;
    let address = out_address(index);
    let place = output::bit_of(address) / OUT_BITS;
    if trades & fills_words(run, first, place) {
        var word = 0u;
        @unroll for (var k = 0u; k < PER_WORD; k++) {
            let result = traded[thread - place + k][nth] >> (place * OUT_BITS);
            word = insertBits(word, result, k * OUT_BITS, OUT_BITS);
        }
        plan::output::store_word(output::word_of(address + place * run.step), word);
        return;
    }
    @rolled for (var k = 0u; first + k < min(first + PER_WORD, run.items); k++) {
        output::store(out_address(index + k * run.step), output::Element(own >> (k * OUT_BITS)));
    }
}

// The whole workgroup must call it. `step` is the run's, from a source that is plainly uniform.
fn store_narrow(run: Run, step: u32) {
    let trades = step % PER_WORD == 0u;
    @unroll for (var turn = 0u; turn < (ITEMS - 1u) / (SETS * PER_WORD) + 1u; turn++) {
        let first = turn * SETS * PER_WORD;
        let own = vec2u(pack_set(run, first), pack_set(run, first + PER_WORD));
        if trades {
            workgroupBarrier();
            traded[thread] = own;
            workgroupBarrier();
        }
        @unroll for (var nth = 0u; nth < SETS; nth++) {
            store_set(run, first + nth * PER_WORD, nth, own[nth], trades);
        }
    }
}
