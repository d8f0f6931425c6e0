// Sorts a tile by its keys' slots, if those are spread evenly enough. See workgroup_sort::scale.
//
// One count by atomic adds puts the keys in the order of their cells, and those of one cell in any
// order. A cell holds about one key, so a few rounds of an odd-even transposition sort do the rest.
// Each thread runs those in registers, on a strip of the tile and on its neighbours within reach.
//
// A tag need only rank among its neighbours, so it can do without its top bits. Above the item's
// old position, it has the lowest bits of where its cell starts, and the slot's fraction. But if
// the slots are exact and every key ends up near its cell, a tag has the lowest bits of the key
// instead. Its position then tells the others, and the keys need not be carried along.
param NEEDS_ORIGINS;

import plan::{SORT_ITEMS as ITEMS, SORT_REACH as REACH, SORT_STRIP as STRIP};
import kernel::basics::{NONE, THREADS, divide_up, highest_bit, thread};
import collectives::agree::{from_first_thread, least_of};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import workgroup_sort::rows::{position, row_is_full, row_is_used, stage};
import workgroup_sort::tags::{CELL_SHIFT, ORIGIN_BITS, ORIGIN_MASK, read_tags, tags, tags_descend};

const START_BITS = 7u; // A tag has no room for as many low bits of the slot.
const START_SHIFT = 32u - START_BITS;
const KEY_SHIFT = select(0u, ORIGIN_BITS, NEEDS_ORIGINS);
const MAX_CELL = 40u;     // The keys of a fuller one would take longer than a radix sort.
const OWNED = ITEMS | 1u; // Cells for each thread. An odd number keeps them in different banks.
const WINDOW = STRIP + 2u * REACH;

// What became of a tile.
const CROWDED = 0u;
const SORTED = 1u;
const HOLDS_KEYS = 2u;

// A bit for each number of times that some cell needs REACH rounds, and one for keys that stray.
var<workgroup> findings: atomic<u32>;
const STRAYS = 1u;

// Arrays here are local. A private one that is set in a branch would hold its registers for good.
alias Items = array<u32, ITEMS>;
alias Window = array<u32, WINDOW>;

// Turns each cell's count into its start, and gives the findings.
fn find_starts(size: u32, step: u32) -> u32 {
    let first = thread * OWNED;
    var before: array<u32, OWNED>;
    var sum = 0u;
    var most = 0u;
    @unroll for (var k = 0u; k < OWNED; k++) {
        let keys = atomicLoad(&stage[first + k]);
        before[k] = sum;
        sum += keys;
        most = max(most, keys);
    }
    let start = workgroup_scan(sum).before;
    @unroll for (var k = 0u; k < OWNED; k++) {
        atomicStore(&stage[first + k], start + before[k]);
    }
    let distance = max(start + sum, first + OWNED) - min(start, first) + WINDOW;
    // The bits of a key that a tag holds span `step` cells. Rounding takes a quarter of those.
    let strays = NEEDS_ORIGINS && step != 0u && first < size && distance > step / 8u * 3u;
    if strays || most > REACH {
        atomicOr(&findings, u32(strays) | (1u << clamp(divide_up(most, REACH), 1u, 31u)));
    }
    workgroupBarrier();
    return from_first_thread(vec2u(atomicLoad(&findings))).x;
}

// Takes the slots in `tags`, and gives how many keys of its cell came before each item. An item
// past the end of the tile gets the cell of its own position, and so stays there.
fn count_cells(size: u32) -> Items {
    @unroll for (var k = 0u; k < OWNED; k++) {
        atomicStore(&stage[k * THREADS + thread], 0u);
    }
    if thread == 0u {
        atomicStore(&findings, 2u);
    }
    if !row_is_full(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = select(position(k) << CELL_SHIFT, tags[k], position(k) < size);
        }
    }
    workgroupBarrier();
    var arrivals: Items;
    if row_is_used(size) {
        // NVIDIA's compiler would test each time whether the lanes could add a constant together.
        let one = min(size + thread, 1u);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            arrivals[k] = atomicAdd(&stage[tags[k] >> CELL_SHIFT], one);
        }
    }
    workgroupBarrier();
    return arrivals;
}

// Multiplying by this divides exactly by an odd number. Each trip doubles the bits that are right.
fn inverse(odd: u32) -> u32 {
    var result = odd;
    @unroll for (var k = 0u; k < 4u; k++) {
        result *= 2u - odd * result;
    }
    return result;
}

// Leaves the tags in the stage, by cell.
fn scatter_tags(arrivals: Items, size: u32, step: u32, holds_keys: bool) {
    var places = arrivals;
    if row_is_used(size) && holds_keys {
        let factor = inverse(step) << KEY_SHIFT;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            places[k] += atomicLoad(&stage[tags[k] >> CELL_SHIFT]);
            tags[k] = tags[k] * factor + select(0u, position(k), NEEDS_ORIGINS);
        }
    } else if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let start = atomicLoad(&stage[tags[k] >> CELL_SHIFT]);
            let fraction = ((tags[k] << ORIGIN_BITS) >> START_BITS) & ~ORIGIN_MASK;
            places[k] += start;
            tags[k] = (start << START_SHIFT) + fraction + position(k);
        }
    }
    workgroupBarrier();
    if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            atomicStore(&stage[places[k]], tags[k]);
        }
    }
    workgroupBarrier();
}

// Near the key that belongs at a position, as a distance from the least.
fn expected_at(index: u32, step: u32) -> u32 {
    return index * ((1u << CELL_SHIFT) / max(step, 1u));
}

fn exchange_twice(unsorted: Window) -> Window {
    var window = unsorted;
    @unroll for (var pair = 0u; pair < WINDOW - 1u; pair++) {
        let left = 2u * pair % WINDOW + 2u * pair / WINDOW;
        let lower = min(window[left], window[left + 1u]);
        window[left + 1u] = max(window[left], window[left + 1u]);
        window[left] = lower;
    }
    return window;
}

// REACH rounds. Each spoils one more tag at either end of the window, whose partner is unknown.
// Tags of the window rank by their distance from `lowest`.
fn transpose_tags(size: u32, lowest: u32) {
    let first = thread * STRIP;
    var window: Window;
    if first < size {
        // Threads 16 apart would meet in a bank, so half of them load each pair in reverse.
        let swap = thread / 16u % 2u;
        @unroll for (var k = 0u; k < WINDOW; k++) {
            let start = select(first - REACH, max(first, REACH) - REACH, k < REACH);
            let tag = atomicLoad(&stage[start + select(swap, 0u - swap, k % 2u == 1u) + k]);
            window[k] = select(tag - lowest, 0u, k < REACH && thread == 0u);
        }
        if first + STRIP + REACH > size {
            @unroll for (var k = REACH; k < WINDOW; k++) {
                window[k] = select(~ORIGIN_MASK, window[k], first - REACH + (k ^ swap) < size);
            }
        }
        @unroll for (var twice = 0u; twice < REACH / 2u; twice++) {
            window = exchange_twice(window);
        }
    }
    workgroupBarrier();
    if first < size {
        @unroll for (var k = 0u; k < STRIP; k++) {
            atomicStore(&stage[first + k], window[REACH + k] + lowest);
        }
    }
    workgroupBarrier();
}

// Leaves the sorted tags in `tags` and in the stage, or if the tile is CROWDED the slots in `tags`.
// Unless `step` is 0, it is odd, and a slot is that times the key's distance from the least.
fn sort_by_cells(size: u32, step: u32) -> u32 {
    let arrivals = count_cells(size);
    let found = find_starts(size, step);
    let times = highest_bit(found);
    if times > MAX_CELL / REACH {
        return CROWDED;
    }
    let holds_keys = step != 0u && (found & STRAYS) == 0u;
    scatter_tags(arrivals, size, step, holds_keys);
    // A full cell is mostly one of equal keys, and then the count may have been all that they need.
    @if(!NEEDS_ORIGINS) if holds_keys && times > 1u {
        read_tags(size);
        if least_of(select(NONE, 0u, tags_descend(size))) == NONE {
            return HOLDS_KEYS;
        }
    }
    var lowest = (thread * STRIP - REACH - MAX_CELL) << START_SHIFT;
    if holds_keys {
        let middle = expected_at(thread * STRIP, step) << KEY_SHIFT;
        lowest = select(0u, middle - (1u << 31u), NEEDS_ORIGINS);
    }
    @rolled for (var time = 0u; time < times; time++) {
        transpose_tags(size, lowest);
    }
    read_tags(size);
    return select(SORTED, HOLDS_KEYS, holds_keys);
}

// Of a tile that HOLDS_KEYS: how far the key that belongs at position(k) is from the least.
fn held_key(k: u32, step: u32) -> u32 {
    let expected = select(0u, expected_at(position(k), step), NEEDS_ORIGINS);
    return expected + bitcast<u32>(bitcast<i32>(tags[k] - (expected << KEY_SHIFT)) >> KEY_SHIFT);
}
