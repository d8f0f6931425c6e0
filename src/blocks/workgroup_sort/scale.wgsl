// Gives each key a slot, which estimates its position in the sorted tile. The slot's top bits are a
// whole number, its cell, and the others a fraction. Slots lie along a line from the tile's least
// key to its greatest, and a greater key never has a lower one. It is all done in integers, so that
// this holds on every device.
param own_bits, segment_at;

import plan::{KEY_BITS, SORT_ITEMS as ITEMS};
import kernel::basics::{NONE, thread};
import collectives::agree::from_first_thread;
import sortable::sortable::{bits_from, width_of};
import workgroup_sort::floats::{CORRECTS, MANTISSA_BITS, flatten, is_huge, magnitude, top_word};
import workgroup_sort::rows::{position, row_is_used};
import workgroup_sort::tags::{CELL_SHIFT, ORIGIN_BITS, tags};

const FINE_BITS = 24u; // A line tells apart no more words than these bits do.
const ONE_EXPONENT = 1u << 21u;

struct Line {
    low: u32,
    high: u32,
    is_exact: bool, // Keys that differ have different words.
}

var<workgroup> least_word: atomic<u32>;
var<workgroup> greatest_word: atomic<u32>;
var<workgroup> exponents: atomic<u32>; // Of some floats: how many, above their sum.

// A barrier must come between this and `find_line`.
fn prepare_line() {
    if thread == 0u {
        atomicStore(&least_word, NONE);
        atomicStore(&greatest_word, 0u);
        @if(CORRECTS) atomicStore(&exponents, 0u);
    }
}

// Leaves a word of each key in `tags`: what remains of it without `base` and `dropped` low bits.
fn find_ends(base: u32, dropped: u32, skips_huge: bool) -> vec2u {
    var ends = vec2u(NONE, 0u);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] = bits_from(own_bits(k) - vec2u(0u, base), dropped);
        let wider = vec2u(min(ends.x, tags[k]), max(ends.y, tags[k]));
        ends = select(wider, ends, skips_huge & is_huge(tags[k]));
    }
    atomicMin(&least_word, ends.x);
    atomicMax(&greatest_word, ends.y);
    workgroupBarrier();
    if thread == 0u {
        ends = vec2u(atomicExchange(&least_word, NONE), atomicExchange(&greatest_word, 0u));
    }
    return from_first_thread(ends);
}

// Floats of many sizes lie evenly by value up to about their mean exponent, and by bits beyond it.
fn flatten_floats(top_ends: vec2u) -> Line {
    var ends = top_ends;
    let is_clamped = is_huge(ends.x) || is_huge(ends.y);
    if is_clamped {
        ends = find_ends(0u, KEY_BITS - 32u, true);
    }
    let tally = from_first_thread(vec2u(atomicLoad(&exponents))).x;
    let mean = max(tally % ONE_EXPONENT / (tally / ONE_EXPONENT), 1u);
    ends = vec2u(flatten(min(ends.x, ends.y), mean), flatten(ends.y, mean));
    // The keys that were left out get the ends of the line to themselves.
    let margin = select(0u, (ends.y - ends.x) / 16u + 1u, is_clamped);
    let line = Line(ends.x - min(margin, ends.x), ends.y + min(margin, ~ends.y), false);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] = clamp(flatten(tags[k], mean), line.low, line.high);
    }
    return line;
}

// Leaves the keys' words in `tags`.
fn find_line(size: u32) -> Line {
    @if(CORRECTS) if position(0u) < size {
        atomicAdd(&exponents, ONE_EXPONENT + (magnitude(top_word(own_bits(0u))) >> MANTISSA_BITS));
    }
    let top = find_ends(0u, select(0u, 32u, KEY_BITS == 64u), false);
    let is_wide = (top.y - top.x) >> FINE_BITS != 0u;
    @if(CORRECTS) if is_wide {
        return flatten_floats(top);
    }
    @if(KEY_BITS == 64u) if !is_wide {
        let ends = find_ends(top.x, width_of(vec2u(top.y - top.x, 0u)), false);
        return Line(ends.x, ends.y, top.x == top.y);
    }
    return Line(top.x, top.y, KEY_BITS != 64u);
}

// Turns the words into slots. Each segment has the cells of its own positions. Gives the least
// distance between the slots of keys that differ, which may be 0. For one list it is otherwise odd.
fn find_slots(line: Line, size: u32, is_one_list: bool) -> u32 {
    let fine_bits = min(width_of(vec2u(size, 0u)) + 12u, FINE_BITS);
    let shift = max(width_of(vec2u(line.high - line.low, 0u)), fine_bits) - fine_bits;
    let last_slot = select(NONE, (size << CELL_SHIFT) - 1u, is_one_list);
    let stretch = (last_slot / (((line.high - line.low) >> shift) + 1u) - 1u) | 1u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] = ((tags[k] - line.low) >> shift) * stretch;
    }
    if !is_one_list && row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let segment = segment_at(position(k));
            tags[k] = (segment.x << CELL_SHIFT) + (tags[k] >> ORIGIN_BITS) * segment.y;
        }
    }
    let step = stretch >> select(ORIGIN_BITS, 0u, is_one_list);
    return select(0u, step, line.is_exact && shift == 0u);
}
