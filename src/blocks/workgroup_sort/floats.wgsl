// Corrections that let an estimate from the sortable bits of floats follow their ranks. These work
// on the top word. Most of the bit patterns near zero are of numbers too small to occur. And
// infinities and their like, being huge, must not stretch the range.
import plan::{INFINITY, KEY_BITS};
import sortable::sortable::IS_FLOAT;

const CORRECTS = IS_FLOAT && KEY_BITS >= 32u;
const ZERO = 0x80000000u;
const MANTISSA_BITS = select(23u, 20u, KEY_BITS == 64u);
const BINADE = 1u << MANTISSA_BITS; // The floats from one power of two to the next.

fn top_word(bits: vec2u) -> u32 { return select(bits.x, bits.y, KEY_BITS == 64u); }
fn magnitude(word: u32) -> u32 { return select(ZERO - word, word - ZERO, word >= ZERO); }
fn is_huge(word: u32) -> bool { return CORRECTS && magnitude(word) + 4u * BINADE >= INFINITY; }

// Whether the words between two ends are sure to be of no zero and no NaN.
fn is_plain(ends: vec2u) -> bool {
    return !CORRECTS || ((ends.x > ZERO || ends.y < ZERO - 1u) && ends.x != 0u && ~ends.y != 0u);
}

// Neither of these two is ever lower for a greater word. This one takes magnitudes up to `gap` as
// 0.
fn squeeze(word: u32, gap: u32) -> u32 {
    let inside = clamp(bitcast<i32>(word ^ ZERO), -bitcast<i32>(gap), bitcast<i32>(gap));
    return word - bitcast<u32>(inside);
}

// Below `exponent`, which is not 0, the result follows a number's value, as a denormal's bits do.
fn flatten(word: u32, exponent: u32) -> u32 {
    let lower = min(magnitude(word) >> MANTISSA_BITS, exponent);
    let flat = (magnitude(word) + BINADE - lower * BINADE) >> min(exponent - lower, 31u);
    return select(ZERO - flat, ZERO + flat, word >= ZERO);
}
