// Stores a scan's 8- or 16-bit results. Each thread has ITEMS, and `spot_of(route, item)` and
// `value_of(item)` give them. Where neighbouring threads hold all the elements of a word, they hand
// them through workgroup memory to the first, which stores the word. Other elements take atomics.
param ITEMS, Route, spot_of, value_of;

import plan::{IS_BUILT_IN, OUT_BITS, OUT_HAS_GAPS};
import kernel::basics::{NONE, THREADS, thread};
import lines::arrays::{Spot, finished, out_address, output};
import lines::shape::{block_size, inner};

const PER_WORD = output::PER_WORD;
const PER_TURN = 4u * PER_WORD;

var<workgroup> handed: array<vec4u, THREADS>;

// How many consecutive elements of `out` lie between two gaps.
fn stretch() -> u32 {
    let rows = select(inner(), block_size(), args.out_length_stride == inner());
    return select(1u, rows, args.out_inner_stride == 1u);
}

fn store_item(spot: Spot, word: u32) {
    var before = spot.before;
    var after = spot.after;
    if OUT_HAS_GAPS {
        before = min(before, spot.index % stretch());
        after = min(after, stretch() - 1u - spot.index % stretch());
    }
    let address = out_address(spot.index);
    let place = output::bit_of(address) / OUT_BITS;
    if (before < place) | (after < PER_WORD - 1u - place) {
        output::store(address, output::Element(word));
    } else if place == 0u {
        plan::output::store_word(output::word_of(address), word);
    }
}

// The whole workgroup must call it.
fn store_narrow(route: Route) {
    @unroll for (var turn = 0u; turn < (ITEMS + PER_TURN - 1u) / PER_TURN; turn++) {
        var own = vec4u();
        @unroll for (var k = 0u; k < PER_TURN; k++) {
            let item = min(turn * PER_TURN + k, ITEMS - 1u);
            let index = spot_of(route, item).index;
            // The caller's `finish` may write, so it sees only results that exist.
            if item == turn * PER_TURN + k && (IS_BUILT_IN || index != NONE) {
                let result = finished(index, value_of(item))[0];
                own[k / PER_WORD] =
                    insertBits(own[k / PER_WORD], result, k % PER_WORD * OUT_BITS, OUT_BITS);
            }
        }
        workgroupBarrier();
        handed[thread] = own;
        workgroupBarrier();
        var held: array<vec4u, PER_WORD>;
        held[0] = own;
        @unroll for (var next = 1u; next < PER_WORD; next++) {
            held[next] = handed[(thread + next) % THREADS];
        }
        @unroll for (var k = 0u; k < PER_TURN; k++) {
            var word = 0u;
            @unroll for (var next = 0u; next < PER_WORD; next++) {
                word = insertBits(word, held[next][k / PER_WORD] >> (k % PER_WORD * OUT_BITS),
                                  next * OUT_BITS, OUT_BITS);
            }
            let spot = spot_of(route, turn * PER_TURN + k);
            if turn * PER_TURN + k < ITEMS && spot.index != NONE {
                store_item(spot, word);
            }
        }
    }
}
