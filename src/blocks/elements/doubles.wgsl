// The bits of an f64, with its low word in x, to and from those of an f32. This is IEEE 754 in
// integers, so it needs no f64 on the device, and keeps denormals, infinities and NaNs.
const SIGN = 0x80000000u;
const INFINITY = 0x7f800000u;
const DOUBLE_INFINITY = 0x7ff00000u;
const REBIAS = 896u; // The difference between the two exponent biases.

fn widen(single: u32) -> vec2u {
    let magnitude = single & ~SIGN;
    // A denormal's leading one moves up to where a normal number has it.
    let shift = max(countLeadingZeros(magnitude), 8u) - 8u;
    let normal = magnitude << shift;
    let finite = select((normal >> 3u) + ((REBIAS - shift) << 20u), 0u, magnitude == 0u);
    let top = select(finite, (normal >> 3u) | DOUBLE_INFINITY, magnitude >= INFINITY);
    return vec2u(normal << 29u, top | (single & SIGN));
}

// Rounds to nearest, ties to even, or else to odd: a narrower type then rounds that as it would
// have rounded the f64 itself.
fn narrow(double: vec2u, to_odd: bool) -> u32 {
    let top = double.y & ~SIGN;
    let exponent = top >> 20u;
    // The leading one is bit 30, and bit 0 is set if anything at or below it is.
    let wide = (1u << 30u) | ((top & 0xfffffu) << 10u) | (double.x >> 22u) |
               u32((double.x << 10u) != 0u);
    let shift = min(REBIAS + 1u - min(exponent, REBIAS + 1u), 31u); // For a denormal.
    let placed = (wide >> shift) | u32((wide >> shift) << shift != wide);
    let nearest = (placed + 0x3fu + ((placed >> 7u) & 1u)) >> 7u;
    let odd = (placed >> 7u) | u32(placed % 128u != 0u);

    // The leading one, and any carry out of the rounding, add themselves to the exponent.
    let field = clamp(exponent, REBIAS + 1u, REBIAS + 255u) - (REBIAS + 1u);
    let finite = min((field << 23u) + select(nearest, odd, to_odd), INFINITY);
    let payload = (wide >> 7u) & 0x7fffffu;
    let is_nan = (top | u32(double.x != 0u)) > DOUBLE_INFINITY;
    let nan = INFINITY | select(payload, 0x400000u, payload == 0u);
    return select(select(finite, 0u, exponent == 0u), nan, is_nan) | (double.y & SIGN);
}
