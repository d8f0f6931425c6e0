// Maps sortable bits to slots, along a line from a tile's least key to its greatest. A greater key
// never has a lower slot. It is all done in integers, so that this holds on every device.
param own_bits;

import plan::{KEY_BITS, SORT_ITEMS as ITEMS};
import kernel::basics::{NONE, thread};
import collectives::agree::from_first_thread;
import sortable::sortable::{bits_from, width_of};
import workgroup_sort::floats::{CORRECTS, find_gap, is_huge, squeeze};
import workgroup_sort::tags::{SLOT_BITS, tags};

struct Scale {
    base: u32,    // Is taken from the high word of 64 bits, and then
    dropped: u32, // so many low bits are dropped, to leave one word.
    gap: u32,     // Floats are squeezed by this.
    low: u32,     // The ends of the line,
    high: u32,
    shift: u32,     // and its slope.
    is_bent: bool,  // Floats need their corrections.
    is_exact: bool, // Keys that differ have different slots.
}

var<workgroup> least_word: atomic<u32>;
var<workgroup> greatest_word: atomic<u32>;

// A barrier must come between this and `find_scale`.
fn prepare_scale() {
    if thread == 0u {
        atomicStore(&least_word, NONE);
        atomicStore(&greatest_word, 0u);
    }
}

fn word_of(bits: vec2u, scale: Scale) -> u32 {
    return bits_from(vec2u(bits.x, bits.y - scale.base), scale.dropped);
}

// Leaves the keys' words in `tags`.
fn find_ends(scale: Scale, skips_huge: bool) -> vec2u {
    var ends = vec2u(NONE, 0u);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] = word_of(own_bits(k), scale);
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

fn find_scale() -> Scale {
    var scale = Scale(0u, select(0u, 32u, KEY_BITS == 64u), 0u, 0u, 0u, 0u, false, false);
    var ends = find_ends(scale, false);
    let is_wide = (ends.y - ends.x) >> SLOT_BITS != 0u;
    let is_clamped = is_wide && (is_huge(ends.x) || is_huge(ends.y));
    if KEY_BITS == 64u && !is_wide {
        scale.base = ends.x;
        scale.dropped = width_of(vec2u(ends.y - ends.x, 0u));
    }
    if is_clamped || (KEY_BITS == 64u && !is_wide) {
        ends = find_ends(scale, is_clamped);
        ends.x = min(ends.x, ends.y);
    }
    if CORRECTS && is_wide {
        scale.gap = find_gap(ends.x, ends.y);
        ends = vec2u(squeeze(ends.x, scale.gap), squeeze(ends.y, scale.gap));
    }
    // The keys that were left out get the ends of the line to themselves.
    let margin = select(0u, (ends.y - ends.x) / 16u + 1u, is_clamped);
    scale.low = ends.x - min(margin, ends.x);
    scale.high = ends.y + min(margin, ~ends.y);
    scale.shift = max(width_of(vec2u(scale.high - scale.low, 0u)), SLOT_BITS) - SLOT_BITS;
    scale.is_bent = is_clamped || scale.gap != 0u;
    scale.is_exact = !is_wide && scale.shift == 0u && scale.dropped == 0u;
    return scale;
}

// Follows find_scale, and leaves the keys' slots in `tags`.
fn find_slots(scale: Scale) {
    if CORRECTS && scale.is_bent {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = clamp(squeeze(tags[k], scale.gap), scale.low, scale.high);
        }
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] = (tags[k] - scale.low) >> scale.shift;
    }
}
