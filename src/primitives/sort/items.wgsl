// This thread's keys or values, and their way through `stage`.
param BITS;

import workgroup_sort::rows::{ITEMS, TILE, position, stage};
import sort::rank::{ORIGIN_MASK, tags};

const WORDS = (BITS + 31u) / 32u;

var<private> items: array<vec2u, ITEMS>;

fn deposit() {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        @unroll for (var word = 0u; word < WORDS; word++) {
            atomicStore(&stage[word * TILE + position(k)], items[k][word]);
        }
    }
}

// The deposited item that sorts to position(k).
fn sorted(k: u32) -> vec2u {
    let origin = tags[k] & ORIGIN_MASK;
    var item = vec2u();
    @unroll for (var word = 0u; word < WORDS; word++) {
        item[word] = atomicLoad(&stage[word * TILE + origin]);
    }
    return item;
}
