// Corrections that let a line through the sortable bits of floats follow their ranks. These work on
// the top word. Most of the bit patterns near zero are of numbers too small to occur, so a gap
// around zero is squeezed. And infinities and their like, being huge, must not stretch the line.
import plan::{INFINITY, KEY_BITS};
import sortable::sortable::IS_FLOAT;

const CORRECTS = IS_FLOAT && KEY_BITS >= 32u;
const ZERO = 0x80000000u;
const MANTISSA_BITS = select(23u, 20u, KEY_BITS == 64u);
const BINADE = 1u << MANTISSA_BITS; // The floats from one power of two to the next.

fn magnitude(word: u32) -> u32 { return select(ZERO - word, word - ZERO, word >= ZERO); }
fn is_huge(word: u32) -> bool { return CORRECTS && magnitude(word) + 4u * BINADE >= INFINITY; }

// For words from `low` to `high`. It is 0 unless they take in zero.
fn find_gap(low: u32, high: u32) -> u32 {
    let gap = max(max(magnitude(low), magnitude(high)), 8u * BINADE) - 8u * BINADE;
    return select(0u, gap, CORRECTS && low <= ZERO && high >= ZERO - 1u);
}

// Never lower for a greater word.
fn squeeze(word: u32, gap: u32) -> u32 {
    let inside = clamp(bitcast<i32>(word ^ ZERO), -bitcast<i32>(gap), bitcast<i32>(gap));
    return word - bitcast<u32>(inside - (inside >> (28u - MANTISSA_BITS)));
}
