// Maps sortable bits to slots, along a line from a tile's least key to its greatest. A greater key
// never has a lower slot. It is all done in integers, so that this holds on every device.
//
// Floats get two corrections. Most of the bit patterns near zero are of numbers too small to occur,
// so those share fewer slots. And infinities and their like do not stretch the line.
param own_bits;

import plan::{INFINITY, KEY_BITS, SORT_ITEMS as ITEMS};
import kernel::basics::{NONE, highest_bit, thread};
import collectives::agree::from_first_thread;
import sortable::sortable::{IS_FLOAT, bits_from};
import workgroup_sort::tags::SLOT_BITS;

const CORRECTS = IS_FLOAT && KEY_BITS >= 32u;
const ZERO = 0x80000000u;
const MANTISSA_BITS = select(23u, 20u, KEY_BITS == 64u); // In the top word.
const BINADE = 1u << MANTISSA_BITS;

struct Scale {
    base: u32,    // Is taken from the high word of 64 bits, and then
    dropped: u32, // so many low bits are dropped, to leave one word.
    gap: i32,     // Words this close to ZERO are squeezed together.
    low: u32,     // The ends of the line,
    high: u32,
    shift: u32,     // and its slope.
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

fn magnitude(word: u32) -> u32 { return select(ZERO - word, word - ZERO, word >= ZERO); }
fn is_huge(word: u32) -> bool { return CORRECTS && magnitude(word) >= INFINITY - 4u * BINADE; }
fn width_of(number: u32) -> u32 { return select(highest_bit(number | 1u) + 1u, 0u, number == 0u); }

fn squeeze(word: u32, scale: Scale) -> u32 {
    let inside = clamp(bitcast<i32>(word ^ ZERO), -scale.gap, scale.gap);
    return word - bitcast<u32>(inside - (inside >> (28u - MANTISSA_BITS)));
}

fn find_ends(scale: Scale, skips_huge: bool) -> vec2u {
    var ends = vec2u(NONE, 0u);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let word = word_of(own_bits(k), scale);
        ends = select(vec2u(min(ends.x, word), max(ends.y, word)), ends, skips_huge & is_huge(word));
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
    var scale = Scale(0u, select(0u, 32u, KEY_BITS == 64u), 0i, 0u, 0u, 0u, false);
    var ends = find_ends(scale, false);
    let is_wide = (ends.y - ends.x) >> SLOT_BITS != 0u;
    let is_clamped = is_wide && (is_huge(ends.x) || is_huge(ends.y));
    if KEY_BITS == 64u && !is_wide {
        scale.base = ends.x;
        scale.dropped = width_of(ends.y - ends.x);
    }
    if is_clamped || (KEY_BITS == 64u && !is_wide) {
        ends = find_ends(scale, is_clamped);
        ends.x = min(ends.x, ends.y);
    }
    if CORRECTS && is_wide && ends.x <= ZERO && ends.y >= ZERO - 1u {
        let largest = max(magnitude(ends.x), magnitude(ends.y));
        scale.gap = bitcast<i32>(max(largest, 8u * BINADE) - 8u * BINADE);
        ends = vec2u(squeeze(ends.x, scale), squeeze(ends.y, scale));
    }
    // The keys that were left out get the ends of the line to themselves.
    let margin = select(0u, (ends.y - ends.x) / 16u + 1u, is_clamped);
    scale.low = ends.x - min(margin, ends.x);
    scale.high = ends.y + min(margin, ~ends.y);
    scale.shift = max(width_of(scale.high - scale.low), SLOT_BITS) - SLOT_BITS;
    scale.is_exact = !is_wide && scale.shift == 0u && scale.dropped == 0u;
    return scale;
}

fn slot_of(bits: vec2u, scale: Scale) -> u32 {
    var word = word_of(bits, scale);
    if CORRECTS {
        word = clamp(squeeze(word, scale), scale.low, scale.high);
    }
    return (word - scale.low) >> scale.shift;
}
