// The keys or values of the tile that sort::finish is at work on. If `args.in_place` has the bit
// IN_PLACE they lie in the destination and have no source, since WebGPU would not bind it twice.
param source, destination, BITS, IN_PLACE, index_at;

import workgroup_sort::rows::{ITEMS, position, row_is_full};
import workgroup_sort::tags::carry;
import sort::span::span;

var<private> low_words: array<u32, ITEMS>;
var<private> high_words: array<u32, ITEMS>;

fn item(k: u32) -> vec2u { return vec2u(low_words[k], high_words[k]); }

fn set_item(k: u32, words: vec2u) {
    low_words[k] = words.x;
    high_words[k] = words.y;
}

fn is_in_place() -> bool { return (args.in_place & IN_PLACE) != 0u; }

fn at(index: u32) -> vec2u {
    if is_in_place() {
        return destination::get(index_at(index));
    }
    return source::get(index_at(index));
}

// Such a row's items are at constant distances from its first.
fn row_is_plain(size: u32) -> bool {
    return row_is_full(size) && (!plan::BY_LINES || args.inner == 1u);
}

// Items past the end get the last one's.
fn load(size: u32) {
    let first = span.first + position(0u);
    if row_is_plain(size) && is_in_place() {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_item(k, destination::get(first + k * plan::ROW));
        }
    } else if row_is_plain(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_item(k, source::get(first + k * plan::ROW));
        }
    } else {
        var indices: array<u32, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            indices[k] = index_at(min(position(k), size - 1u));
        }
        if is_in_place() {
            @unroll for (var k = 0u; k < ITEMS; k++) {
                set_item(k, destination::get(indices[k]));
            }
        } else {
            @unroll for (var k = 0u; k < ITEMS; k++) {
                set_item(k, source::get(indices[k]));
            }
        }
    }
}

fn reorder(size: u32) {
    low_words = carry(low_words, size);
    @if(BITS == 64u) high_words = carry(high_words, size);
}

fn store(size: u32) {
    if row_is_plain(size) {
        let first = span.first + position(0u);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            destination::set(first + k * plan::ROW, item(k));
        }
    } else if position(0u) < size {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if position(k) < size {
                destination::set(index_at(position(k)), item(k));
            }
        }
    }
}
