// f64, with its low word in x. Order is worked out on the bits, so it needs no f64 on the device.
alias Number = vec2u;

const SIGN = 0x80000000u;
const ONE = vec2u(0u, 0x3ff00000u);
const HIGHEST = vec2u(0u, 0x7ff00000u);
const LOWEST = vec2u(0u, 0xfff00000u);

// The top word has the sign, an exponent with this bias, and this many bits of the fraction.
const BIAS = 1023;
const FRACTION_BITS = 20u;

fn top_word(number: Number) -> u32 { return number.y; }
fn from_top_word(word: u32) -> Number { return Number(0u, word); }

fn magnitude(number: Number) -> Number { return Number(number.x, number.y & ~SIGN); }

fn below(left: vec2u, right: vec2u) -> bool {
    return select(left.y < right.y, left.x < right.x, left.y == right.y);
}

// An unsigned key in the order of the numbers, and the same for both zeros.
fn rank(number: Number) -> vec2u {
    let negative = below(vec2u(0u, SIGN), number);
    return select(vec2u(number.x, number.y | SIGN), ~number, negative);
}

const COMPARES_KEYS = false;

fn less(left: Number, right: Number) -> bool { return below(rank(left), rank(right)); }
fn is_nan(number: Number) -> bool { return below(HIGHEST, magnitude(number)); }

// f64 is no part of WGSL, and reaches only our own translator.
@if(plan::HAS_F64) fn add(left: Number, right: Number) -> Number {
    return bitcast<vec2u>(bitcast<f64>(left) + bitcast<f64>(right));
}
@else import monoid::float64_integers::add;

@if(plan::HAS_F64) fn multiply(left: Number, right: Number) -> Number {
    return bitcast<vec2u>(bitcast<f64>(left) * bitcast<f64>(right));
}
@else import monoid::float64_integers::multiply;
