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

// Sign and magnitude become two's complement, in which the two zeros are one.
fn rank(number: Number) -> i32 {
    let magnitude = i32(number & ~SIGN);
    return select(magnitude, -magnitude, number >= SIGN);
}

fn less(left: Number, right: Number) -> bool { return rank(left) < rank(right); }
fn is_nan(number: Number) -> bool { return (number & ~SIGN) > HIGHEST; }
