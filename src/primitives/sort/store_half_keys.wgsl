// The way out of a pass for 16-bit keys. Storing half a word takes two atomics, so neighbours that
// are bound for one word go together. To find its neighbour, a thread needs the others' tags: the
// stage holds each position's tag above the key that started there.
param destination;

import plan::{KEY_BITS, KEYS_ARE_TAGS};
import kernel::basics::lowest_bit;
import sort::arrays::key_destination;
import sortable::sortable::{sortable};
import sort::digits::{digit_at, Place};
import sort::look_back::digit_offsets;
import workgroup_sort::rows::{ITEMS, TILE, position, stage};
import sort::rank::{ORIGIN_MASK, tags};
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

fn store_keys(place: Place, size: u32) {
    var unpaired = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let key = key_of(tags[k]);
        let index = destination(k, place);
        let beside = position(k) + (index ^ 1u) - index;
        let neighbour = key_sorted_to(min(beside, TILE - 1u));
        let shares_digit = digit_at(sortable(key) ^ sortable(neighbour), place) == 0u;
        let is_pair = shares_digit & (beside < size);
        unpaired |= u32(!is_pair & (position(k) < size)) << k;
        if is_pair & (index % 2u == 0u) {
            plan::key_destination::store_word(index / 2u, key.x | (neighbour.x << 16u));
        }
    }
    @rolled for (; unpaired != 0u; unpaired &= unpaired - 1u) {
        let sorted = position(lowest_bit(unpaired));
        let key = key_sorted_to(sorted);
        let offset = atomicLoad(&digit_offsets[digit_at(sortable(key), place)]);
        key_destination::set(offset + sorted, key);
    }
}
