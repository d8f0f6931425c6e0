// f32. Order is worked out on the bits, since WGSL may drop NaNs, infinities and denormals.
alias Number = u32;

const SIGN = 0x80000000u;
const ONE = 0x3f800000u;
const HIGHEST = 0x7f800000u;
const LOWEST = HIGHEST | SIGN;

// The top word has the sign, an exponent with this bias, and this many bits of the fraction.
const BIAS = 127;
const FRACTION_BITS = 23u;

fn top_word(number: Number) -> u32 { return number; }
fn from_top_word(word: u32) -> Number { return word; }

fn add(left: Number, right: Number) -> Number {
    return bitcast<u32>(bitcast<f32>(left) + bitcast<f32>(right));
}

fn multiply(left: Number, right: Number) -> Number {
    return bitcast<u32>(bitcast<f32>(left) * bitcast<f32>(right));
}

const COMPARES_KEYS = true;

// Numbers get the keys from 0 to twice HIGHEST, with one for both zeros. NaNs of one sign lie above
// those, the others wrap round to the top, and all end as the same key.
fn key(number: Number, is_rising: bool) -> u32 {
    let ordered = bitcast<u32>(abs(bitcast<i32>(number))) ^ (number & SIGN);
    return min(select(HIGHEST - ordered, HIGHEST + ordered, is_rising), 2u * HIGHEST + 1u);
}
