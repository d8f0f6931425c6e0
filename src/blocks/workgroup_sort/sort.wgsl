// Sorts a tile of keys stably in workgroup memory, as one list or as several segments.
//
// Each key gets a slot that estimates its rank, and the tile is sorted by those. There are far more
// slots than keys, so the few keys that share one are then put in order by a thread each. If many
// that differ share a slot, the tile is sorted by all their bits instead.
//
// `own_bits(k)` gives the sortable bits of this thread's item k, and past the end of the tile those
// of any of its keys. `bits_at(position)` gives those of any item, and is seldom called.
// `segment_at(position)` gives the first position of an item's segment and its length, and past the
// end of the tile anything.
param own_bits, bits_at, segment_at;

import plan::{KEY_BITS, SORT_ITEMS as ITEMS};
import kernel::basics::{NONE, THREADS, lowest_bit, thread};
import collectives::agree::{least_of, prepare_to_agree};
import sortable::sortable::{bits_from, is_below};
import workgroup_sort::rows::{position, row_is_used, stage};
import workgroup_sort::scale(own_bits)::{Scale, find_scale, find_slots, prepare_scale};
import workgroup_sort::tags::{
    ORIGIN_BITS, ORIGIN_MASK, SLOT_BITS, carry, find_ties, make_tags, read_tags, sort_tags, tags,
};

const SLOTS = 1u << SLOT_BITS;
const MAX_RUN = 12u; // The most keys with one slot that a thread puts in order.

var<private> scale: Scale;

// The bits that belong at position(k), if sort_tile has said that the slots hold them.
fn sorted_bits(k: u32) -> vec2u { return vec2u(scale.low + (tags[k] >> ORIGIN_BITS), scale.base); }

// Each segment has a share of the slots that matches its length.
fn share_out_slots(size: u32) {
    let stretch = NONE / (((scale.high - scale.low) >> scale.shift) + 1u);
    let share = SLOTS / size;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let segment = segment_at(position(k));
        let fraction = (tags[k] * stretch) >> 15u;
        tags[k] = segment.x * share + ((fraction * ((segment.y * share) >> 3u)) >> 14u);
    }
}

fn tag_at(index: u32) -> u32 { return atomicLoad(&stage[index]); }

fn share_slot(left: u32, right: u32) -> bool {
    return (tag_at(left) ^ tag_at(right)) <= ORIGIN_MASK;
}

// An insertion sort of the run of one slot that starts at `first`. False if it is too long.
fn settle_run(first: u32, size: u32) -> bool {
    @rolled for (var next = first + 1u; next < first + MAX_RUN; next++) {
        let tag = tag_at(next);
        let bits = bits_at(tag & ORIGIN_MASK);
        var hole = next;
        @rolled for (; hole > first; hole--) {
            let earlier = tag_at(hole - 1u);
            if !is_below(bits, bits_at(earlier & ORIGIN_MASK)) {
                break;
            }
            atomicStore(&stage[hole], earlier);
            atomicStore(&stage[hole - 1u], tag);
        }
        if next + 1u == size || !share_slot(next, next + 1u) {
            return true;
        }
    }
    return false;
}

// False if the tile is not in order after all.
fn settle_ties(size: u32) -> bool {
    let ties = find_ties(size);
    var is_settled = true;
    @rolled for (var left = ties; left != 0u; left &= left - 1u) {
        let second = position(lowest_bit(left));
        if second == 1u || !share_slot(max(second, 2u) - 2u, second) {
            is_settled &= settle_run(second - 1u, size);
        }
    }
    if least_of(select(0u, NONE, is_settled)) == NONE {
        return true;
    }
    // Long runs are mostly of equal keys, which are in order already.
    var ascends = true;
    @rolled for (var left = ties; left != 0u; left &= left - 1u) {
        let index = position(lowest_bit(left));
        let earlier = bits_at(tag_at(index - 1u) & ORIGIN_MASK);
        ascends &= !is_below(bits_at(tag_at(index) & ORIGIN_MASK), earlier);
    }
    return least_of(select(0u, NONE, ascends)) == NONE;
}

// A radix sort from the lowest bits up, a slot's worth at a time, and last by segment.
fn sort_by_all_bits(size: u32, is_one_list: bool) {
    var origins: array<u32, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        origins[k] = min(position(k), size - 1u);
    }
    let end = KEY_BITS + select(SLOT_BITS, 0u, is_one_list);
    @rolled for (var shift = 0u; shift < end; shift += SLOT_BITS) {
        @rolled for (var index = thread; index < size; index += THREADS) {
            var slot = segment_at(index).x;
            if is_one_list || shift < KEY_BITS {
                slot = bits_from(bits_at(index), shift) % SLOTS;
            }
            atomicStore(&stage[index], slot);
        }
        workgroupBarrier();
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = atomicLoad(&stage[origins[k]]);
        }
        workgroupBarrier();
        make_tags(size);
        sort_tags(2u, size);
        origins = carry(origins, size);
    }
    tags = origins;
}

// Afterwards `origin` and `carry` of workgroup_sort::tags give the order. The whole workgroup must
// call this together, with the same arguments and a size of at least 1. True if the slots hold all
// of the keys' bits.
fn sort_tile(size: u32, is_one_list: bool) -> bool {
    prepare_to_agree();
    prepare_scale();
    workgroupBarrier();
    let found = find_scale();
    scale = found;
    find_slots(found);
    if !is_one_list && row_is_used(size) {
        share_out_slots(size);
    }
    make_tags(size);
    let are_equal = found.is_exact && found.low == found.high;
    if !are_equal {
        sort_tags(2u, size);
    }
    if are_equal || (found.is_exact && is_one_list) {
        return is_one_list;
    }
    if settle_ties(size) {
        read_tags(size);
        workgroupBarrier();
    } else {
        sort_by_all_bits(size, is_one_list);
    }
    return false;
}
