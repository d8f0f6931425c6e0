// Sorts a tile of keys stably in workgroup memory, as one list or as several segments.
//
// Each key gets a slot that estimates its rank, and the tile is sorted by those: by counting if
// they are spread evenly, and otherwise by two radix passes. There are far more slots than keys, so
// the few keys that share one are then put in order by a thread each. If many that differ share a
// slot, the tile is sorted by all their bits instead.
//
// `own_bits(k)` gives the sortable bits of this thread's item k, and past the end of the tile those
// of any of its keys. `bits_at(position)` gives those of any item, and is seldom called.
// `segment_at(position)` gives the first position of an item's segment and its length, and past the
// end of the tile anything.
param own_bits, bits_at, segment_at, NEEDS_ORIGINS;

import plan::{KEY_BITS, SORT_ITEMS as ITEMS};
import kernel::basics::{NONE, THREADS, lowest_bit, thread};
import collectives::agree::{least_of, prepare_to_agree};
import sortable::sortable::{bits_from, is_below, width_of};
import workgroup_sort::cells(NEEDS_ORIGINS)::{
    CROWDED, HOLDS_KEYS, START_BITS, held_key, sort_by_cells,
};
import workgroup_sort::floats::is_plain;
import workgroup_sort::rows::{position, stage};
import workgroup_sort::scale(own_bits, segment_at)::{find_line, find_slots, prepare_line};
import workgroup_sort::tags::{
    CELL_SHIFT, ORIGIN_MASK, SLOT_BITS, carry, find_ties, make_tags, read_tags, sort_tags, tags,
};

const MAX_RUN = 12u; // The most keys with one slot that a thread puts in order.

// Of a tile whose tags hold its keys.
var<private> least_bits: u32;
var<private> slot_step: u32;

// The bits that belong at position(k), if sort_tile has said that it has them.
fn sorted_bits(k: u32) -> u32 { return least_bits + held_key(k, slot_step); }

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

// Follows a sort by slots, and leaves the stage free. `are_exact` if only equal keys share a slot.
fn settle(size: u32, are_exact: bool) -> bool {
    var is_sorted = true;
    if !are_exact {
        is_sorted = settle_ties(size);
        read_tags(size);
        storageBarrier();
    }
    workgroupBarrier();
    return is_sorted;
}

// The first round takes the slots, of which those of different keys are `step` apart. If that
// fails, the others sort from the keys' lowest bits up, and last by segment.
fn sort_by_digits(size: u32, is_one_list: bool, step: u32, first_round: u32) {
    let dropped = width_of(vec2u(size - 1u, 0u)) + CELL_SHIFT - SLOT_BITS;
    var origins: array<u32, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] >>= dropped;
        origins[k] = min(position(k), size - 1u);
    }
    let key_rounds = (KEY_BITS + SLOT_BITS - 1u) / SLOT_BITS;
    @rolled for (var round = first_round; round <= key_rounds + u32(!is_one_list); round++) {
        if round != 0u {
            @rolled for (var index = thread; index < size; index += THREADS) {
                var slot = segment_at(index).x;
                if round <= key_rounds {
                    slot = bits_from(bits_at(index), (round - 1u) * SLOT_BITS) % (1u << SLOT_BITS);
                }
                atomicStore(&stage[index], slot);
            }
            workgroupBarrier();
            @unroll for (var k = 0u; k < ITEMS; k++) {
                tags[k] = atomicLoad(&stage[origins[k]]);
            }
            workgroupBarrier();
        }
        make_tags(size);
        sort_tags(2u, size);
        if round != 0u {
            origins = carry(origins, size);
        } else if settle(size, step >> dropped != 0u) {
            return;
        }
    }
    tags = origins;
}

// Afterwards `origin` and `carry` of workgroup_sort::tags give the order. The whole workgroup must
// call this together, with the same arguments and a size of at least 1. If it `wants_bits`, of one
// list of 32-bit keys, it may give true. No key is then a float's zero or NaN, `sorted_bits` gives
// them all, and the order is known only with NEEDS_ORIGINS.
fn sort_tile(size: u32, is_one_list: bool, wants_bits: bool) -> bool {
    prepare_to_agree();
    prepare_line();
    workgroupBarrier();
    let line = find_line(size);
    if line.is_exact && line.low == line.high {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = position(k);
        }
        return false;
    }
    let step = find_slots(line, size, is_one_list);
    var first_round = 0u;
    // Narrow keys repeat too often for cells.
    @if(KEY_BITS >= 32u) {
        least_bits = line.low;
        slot_step = step;
        let may_hold = wants_bits && is_plain(vec2u(line.low, line.high));
        let outcome = sort_by_cells(size, select(0u, step, may_hold));
        let holds_keys = wants_bits && outcome == HOLDS_KEYS;
        if outcome != CROWDED {
            if settle(size, holds_keys || step >> START_BITS != 0u) {
                return holds_keys;
            }
            first_round = 1u;
        }
    }
    sort_by_digits(size, is_one_list, step, first_round);
    storageBarrier();
    return false;
}
