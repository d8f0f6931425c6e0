// Turns a key into its sortable bits: an unsigned number that ranks as the key should. Keys of any
// width travel as a vec2u, low word first, and an unused word costs nothing once the compiler has
// seen that nobody reads it.
import plan::{DESCENDING, INFINITY, KEY_BITS, SIGNED};
import kernel::basics::highest_bit;

const IS_FLOAT = INFINITY != 0u;
const SIGN_BIT = 1u << ((KEY_BITS - 1u) % 32u);
const TOP_WORD = vec2<bool>(KEY_BITS != 64u, KEY_BITS == 64u);
const ALL_BITS = vec2u(SIGN_BIT | (SIGN_BIT - 1u), select(0u, ~0u, KEY_BITS == 64u));

// Of integer keys: the lowest, and the one that sorts after every other, whose bits are all ones.
const LOWEST_KEY = vec2u(TOP_WORD) * select(0u, SIGN_BIT, SIGNED || IS_FLOAT);
const LAST_KEY = select(~LOWEST_KEY, LOWEST_KEY, DESCENDING);

fn is_below(left: vec2u, right: vec2u) -> bool {
    if KEY_BITS < 64u {
        return left.x < right.x;
    }
    return select(left.y < right.y, left.x < right.x, left.y == right.y);
}

fn is_nan(key: vec2u) -> bool {
    let magnitude = key & ALL_BITS & ~select(vec2u(), vec2u(SIGN_BIT), TOP_WORD);
    return IS_FLOAT && is_below(select(vec2u(), vec2u(INFINITY), TOP_WORD), magnitude);
}

// Bits above the key's width are ignored, and come out as zeros.
fn sortable(key: vec2u) -> vec2u {
    var bits = key & ALL_BITS;
    let sign_bit = select(vec2u(), vec2u(SIGN_BIT), TOP_WORD);
    if IS_FLOAT {
        // Both zeros come out as the sign bit alone, and every NaN as the largest number.
        bits = select(bits | sign_bit, ~bits, is_below(sign_bit, bits));
        bits = select(bits, ALL_BITS, is_nan(key));
    } else if SIGNED {
        bits ^= sign_bit;
    }
    return select(bits, ~bits, DESCENDING) & ALL_BITS;
}

// The inverse of `sortable`, for integers.
fn integer_key(bits: vec2u) -> vec2u { return (bits ^ ~LAST_KEY) & ALL_BITS; }

// The same for any key of 32 bits, but for zeros and NaNs, which have lost some of theirs.
fn plain_key(bits: u32) -> vec2u {
    let key = integer_key(vec2u(bits, 0u)).x;
    return vec2u(select(key, key ^ (SIGN_BIT - 1u), IS_FLOAT && key >= SIGN_BIT), 0u);
}

fn bits_below(end: u32) -> vec2u {
    let counts = max(vec2u(end), vec2u(0u, 32u)) - vec2u(0u, 32u);
    return select((vec2u(1u) << (counts & vec2u(31u))) - 1u, vec2u(~0u), counts >= vec2u(32u));
}

// The sortable bits from `args.begin_bit` up to `args.end_bit`, with zeros around them.
fn sortable_in_range(key: vec2u) -> vec2u {
    return sortable(key) & (bits_below(args.end_bit) & ~bits_below(args.begin_bit));
}

// The low word of `bits >> shift`, for a shift below 64.
fn bits_from(bits: vec2u, shift: u32) -> u32 {
    if KEY_BITS < 64u {
        return bits.x >> shift;
    }
    let within = shift % 32u;
    let both = (bits.x >> within) | ((bits.y << 1u) << (31u - within));
    return select(both, bits.y >> within, shift >= 32u);
}

fn minus(left: vec2u, right: vec2u) -> vec2u {
    return (left - right - vec2u(0u, u32(left.x < right.x))) & vec2u(~0u, ALL_BITS.y);
}

// How many bits a number has, up to its highest one.
fn width_of(bits: vec2u) -> u32 {
    let word = select(bits.y, bits.x, bits.y == 0u);
    return select(32u, 0u, bits.y == 0u) + select(highest_bit(word | 1u) + 1u, 0u, word == 0u);
}
