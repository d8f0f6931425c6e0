// A product of floats, held as fraction * 2^(STEP * scale). The fraction stays near 1, so only a
// result can overflow or underflow, and a partial product cannot. Each multiplication rounds as a
// plain one would. Zeros, infinities and NaNs are fractions as they are.
param number;

import number::{
    BIAS, FRACTION_BITS, HIGHEST, ONE, SIGN, from_top_word, multiply, Number, top_word,
};

struct T { fraction: Number, scale: i32 }

// Fractions lie between 2^(-STEP / 2) and 2^(STEP / 2), so the product of two is a normal number.
const STEP = (BIAS + 1) / 2;
const SPECIAL = 2 * BIAS + 1; // The biased exponent of infinities and NaNs.
const MOST_SCALE = 0x3ffffff0;

fn biased_exponent(float: Number) -> i32 {
    return i32((top_word(float) & ~SIGN) >> FRACTION_BITS);
}

// These two change only the exponent.
fn times_power(float: Number, power: i32) -> Number {
    return float + from_top_word(u32(power) << FRACTION_BITS);
}

fn power_of_two(power: i32) -> Number { return times_power(ONE, power); }

fn is_ordinary(float: Number) -> bool {
    return u32(biased_exponent(float) - 1) < u32(SPECIAL - 1);
}

fn normalised(fraction: Number, scale: i32) -> T {
    let excess = i32(u32(biased_exponent(fraction) + STEP / 2) / u32(STEP)) - 2;
    let steps = select(0, excess, is_ordinary(fraction));
    return T(times_power(fraction, -steps * STEP), clamp(scale + steps, -MOST_SCALE, MOST_SCALE));
}

fn scaled(float: Number) -> T {
    var value = T(float, 0);
    if biased_exponent(float) == 0 {
        value = T(multiply(float, power_of_two(STEP)), -1);
    }
    return normalised(value.fraction, value.scale);
}

fn unscaled(value: T) -> Number {
    let own = biased_exponent(value.fraction);
    let wanted = own + clamp(value.scale, -4, 4) * STEP;
    var float = times_power(value.fraction, wanted - own);
    if wanted < 1 { // A multiplication rounds it to a denormal.
        let larger = times_power(value.fraction, max(wanted + STEP, 1) - own);
        float = multiply(larger, power_of_two(-STEP));
    }
    let infinity = HIGHEST | from_top_word(top_word(value.fraction) & SIGN);
    return select(value.fraction, select(float, infinity, wanted >= SPECIAL),
                  is_ordinary(value.fraction));
}

fn identity() -> T { return T(ONE, 0); }

fn combine(left: T, right: T) -> T {
    return normalised(multiply(left.fraction, right.fraction), left.scale + right.scale);
}
