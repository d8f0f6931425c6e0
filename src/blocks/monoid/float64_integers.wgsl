// The arithmetic of f64 in integers, for devices that have none. It is that of IEEE 754: each
// operation rounds to nearest, ties to even, and keeps denormals, infinities and NaNs.
//
// A finite number is a significand of 53 bits times a power of two. The work is done on 63 bits, of
// which the lowest is sticky: it is set if anything that was dropped below it was.
import monoid::float64::{BIAS, FRACTION_BITS, HIGHEST, SIGN, below, is_nan, magnitude, Number};
import monoid::pairs::{
    leading_zeros, pair_difference, pair_sum, shifted_left, shifted_right, whole_product,
};

const QUIET = vec2u(0u, 0x80000u);

// A denormal has the exponent of the least normal number, and no leading one.
fn exponent_of(number: Number) -> u32 { return max(magnitude(number).y >> FRACTION_BITS, 1u); }

fn significand_of(number: Number) -> vec2u {
    return vec2u(number.x, magnitude(number).y - ((exponent_of(number) - 1u) << FRACTION_BITS));
}

fn shifted_sticky(wide: vec2u, places: u32) -> vec2u {
    let high = shifted_right(wide, min(places, 63u));
    return vec2u(high.x | u32(any(shifted_left(high, min(places, 63u)) != wide)), high.y);
}

// The magnitude nearest to `wide`, whose bit 62 has the biased `exponent`.
fn rounded(wide: vec2u, exponent: i32) -> Number {
    let lead = min(i32(leading_zeros(wide)) - 1, exponent - 1);
    let field = u32(exponent - 1 - lead);
    var placed = shifted_left(wide, u32(lead) % 64u);
    if lead < 0 {
        placed = shifted_sticky(wide, u32(-lead));
    }
    let bits = shifted_right(pair_sum(placed, vec2u(0x1ffu + ((placed.x >> 10u) & 1u), 0u)), 10u);
    // The leading one, and any carry out of the rounding, add themselves to the exponent.
    let finite = Number(bits.x, bits.y + (field << FRACTION_BITS));
    return select(select(finite, HIGHEST, field >= 0x7feu), Number(), (wide.x | wide.y) == 0u);
}

fn add(left: Number, right: Number) -> Number {
    let is_swapped = below(magnitude(left), magnitude(right));
    let large = select(left, right, is_swapped);
    let small = select(right, left, is_swapped);
    let subtracts = (left.y ^ right.y) >= SIGN;
    let cancels = subtracts & all(magnitude(large) == magnitude(small));

    let upper = shifted_left(significand_of(large), 9u);
    let lower = shifted_sticky(
        shifted_left(significand_of(small), 9u), exponent_of(large) - exponent_of(small));
    let wide = select(pair_sum(upper, lower), pair_difference(upper, lower), subtracts);
    let sum = rounded(wide, i32(exponent_of(large)) + 1);

    let special = select(large, large | QUIET, cancels | is_nan(large));
    let finite = Number(sum.x, sum.y | select(large.y & SIGN, 0u, cancels));
    return select(finite, special, magnitude(large).y >= HIGHEST.y);
}

fn multiply(left: Number, right: Number) -> Number {
    let is_swapped = below(magnitude(left), magnitude(right));
    let large = magnitude(select(left, right, is_swapped));
    let small = magnitude(select(right, left, is_swapped));

    // If the larger is a denormal too, the product is zero however few bits it keeps.
    let lead = min(leading_zeros(significand_of(small)), 63u);
    let first = shifted_left(significand_of(small), lead);
    let second = shifted_left(significand_of(large), 10u);
    let low = whole_product(first.x, second.x);
    let middle = pair_sum(whole_product(first.x, second.y), vec2u(low.y, 0u));
    let other = pair_sum(whole_product(first.y, second.x), vec2u(middle.x, 0u));
    let carries = pair_sum(vec2u(middle.y, 0u), vec2u(other.y, 0u));
    let high = pair_sum(whole_product(first.y, second.y), carries);
    let exponent = i32(exponent_of(large) + exponent_of(small)) - i32(lead) + 12 - BIAS;
    let finite = rounded(vec2u(high.x | u32((low.x | other.x) != 0u), high.y), exponent);

    let special = select(large, large | QUIET, ((small.x | small.y) == 0u) | is_nan(large));
    let product = select(finite, special, large.y >= HIGHEST.y);
    return Number(product.x, product.y | ((left.y ^ right.y) & SIGN));
}
