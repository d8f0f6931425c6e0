// The way out of a pass for keys of 8 or 16 bits. Storing part of a word takes two atomics, so
// neighbours that fill a word go together. To find its neighbours, a thread needs the others' tags:
// the stage holds each position's tag above the key that started there.
param destination;

import plan::{KEY_BITS, KEYS_ARE_TAGS};
import kernel::basics::lowest_bit;
import elements::array(view = plan::key_destination, BITS = KEY_BITS)::{PER_WORD, bit_of, word_of};
import sort::arrays::key_destination;
import sort::digits::{digit_at, Place};
import sort::lines::{Line, index_in, safe_index_in};
import workgroup_sort::rows::{ITEMS, TILE, position, stage};
import sort::rank::{ORIGIN_MASK, digit_offsets, tags};
import sort::items(BITS = KEY_BITS) as keys;

fn stage_keys() {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        atomicStore(&stage[position(k)], (tags[k] << 16u) | (keys::items[k].x & 0xffffu));
    }
}

fn key_of(tag: u32) -> vec2u {
    if KEYS_ARE_TAGS {
        return vec2u(tag & 0xffffu);
    }
    return vec2u(atomicLoad(&stage[tag & ORIGIN_MASK]) & 0xffffu);
}

fn key_sorted_to(sorted: u32) -> vec2u { return key_of(atomicLoad(&stage[sorted]) >> 16u); }

fn store_keys(line: Line, place: Place, size: u32) {
    let is_dense = index_in(line, 1u) == line.start + 1u;
    var left_over = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let key = key_of(tags[k]);
        let index = destination(k, line, place);
        let nth = bit_of(index) / KEY_BITS;
        var word = key.x;
        var fills_word = is_dense & (position(k) < size);
        @if(plan::BY_LINES) fills_word &= index - nth + PER_WORD <= line.start + line.length;
        @unroll for (var step = 1u; step < PER_WORD; step++) {
            let beside = position(k) - nth + (nth + step) % PER_WORD;
            let neighbour = key_sorted_to(min(beside, TILE - 1u));
            fills_word &= beside < size;
            fills_word &= digit_at(key, place) == digit_at(neighbour, place);
            word |= neighbour.x << (step * KEY_BITS);
        }
        left_over |= u32(!fills_word & (position(k) < size)) << k;
        if fills_word & (nth == 0u) {
            plan::key_destination::store_word(word_of(index), word);
        }
    }
    @rolled for (; left_over != 0u; left_over &= left_over - 1u) {
        let sorted = position(lowest_bit(left_over));
        let key = key_sorted_to(sorted);
        let offset = atomicLoad(&digit_offsets[digit_at(key, place)]);
        key_destination::set(safe_index_in(line, offset + sorted), key);
    }
}
