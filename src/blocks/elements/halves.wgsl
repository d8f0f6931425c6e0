// Arrays of f16, in the low half of a word, to and from the bits of an f32. The built-in
// conversions leave rounding, overflow and denormals to the device; these are exact IEEE 754.

const SIGN = 0x80000000u;
const HIGHEST = 0x7f800000u;
const HALF_INFINITY = 0x7c00u;
const REBIAS = 112u << 23u; // The difference between the two exponent biases.
const LEAST_NORMAL = 113u << 23u; // Of f16, as an f32.

fn widen(stored: u32) -> u32 {
    let shifted = (stored & 0x7fffu) << 13u;
    // A denormal comes out as if it had a leading one, and only then is the second number less.
    let normal = bitcast<f32>(shifted + REBIAS);
    let finite = bitcast<u32>(min(normal, fma(2.0, normal, -0x1p-14f)));
    let magnitude = select(finite, shifted | HIGHEST, shifted >= HALF_INFINITY << 13u);
    return magnitude | ((stored << 16u) & SIGN);
}

// Rounds to nearest, ties to even.
fn narrow(number: u32) -> u32 {
    let magnitude = number & ~SIGN;
    let normal = (magnitude - REBIAS + 0xfffu + ((magnitude >> 13u) & 1u)) >> 13u;
    let denormal = u32(round(bitcast<f32>(min(magnitude, LEAST_NORMAL)) * 0x1p24f));
    let payload = (magnitude >> 13u) & 0x3ffu;
    let nan = HALF_INFINITY | select(payload, 0x200u, payload == 0u);
    let bits = select(min(normal, HALF_INFINITY), denormal, magnitude < LEAST_NORMAL);
    return select(bits, nan, magnitude > HIGHEST) | ((number & SIGN) >> 16u);
}
