// An f16, in the low half of a word, to and from the bits of an f32, as IEEE 754 has it. WGSL's own
// conversions leave rounding, overflow and denormals to the device, so they serve only where the
// plan knows them to be exact. Even there they make all NaNs one.
const SIGN = 0x80000000u;
const INFINITY = 0x7f800000u;
const HALF_INFINITY = 0x7c00u;
const REBIAS = 112u << 23u; // The difference between the two exponent biases.
const LEAST_NORMAL = 113u << 23u; // Of f16, as an f32.

fn widen(stored: u32) -> u32 {
    // The sign, three copies of it, the exponent and the fraction.
    let spread = bitcast<u32>(bitcast<i32>(stored << 16u) >> 3u);
    @if(plan::UNPACKS_HALVES) let finite = widen_operand(stored);
    @else let finite = widen_finite(spread & 0x0fffffffu) | (spread & SIGN);
    return select(finite, spread | INFINITY, (~stored & HALF_INFINITY) == 0u);
}

// A denormal comes out as if it had a leading one, and only then is the second number less.
fn widen_finite(magnitude: u32) -> u32 {
    let normal = bitcast<f32>(magnitude + REBIAS);
    return bitcast<u32>(min(normal, fma(2.0, normal, -0x1p-14f)));
}

// Rounds to nearest, ties to even.
fn narrow(number: u32) -> u32 {
    let magnitude = number & ~SIGN;
    let payload = (magnitude >> 13u) & 0x3ffu;
    let nan = HALF_INFINITY | select(payload, 0x200u, payload == 0u);
    @if(plan::PACKS_HALVES) let bits = narrow_result(magnitude);
    @else let bits = narrow_magnitude(magnitude);
    return select(bits, nan, magnitude > INFINITY) | ((number & SIGN) >> 16u);
}

fn narrow_magnitude(magnitude: u32) -> u32 {
    let normal = (magnitude - REBIAS + 0xfffu + ((magnitude >> 13u) & 1u)) >> 13u;
    let denormal = u32(round(bitcast<f32>(min(magnitude, LEAST_NORMAL)) * 0x1p24f));
    return select(min(normal, HALF_INFINITY), denormal, magnitude < LEAST_NORMAL);
}

// These two are for arithmetic, where any NaN will do.
fn widen_operand(stored: u32) -> u32 {
    @if(plan::UNPACKS_HALVES) return bitcast<u32>(unpack2x16float(stored).x);
    @else return widen(stored);
}

fn narrow_result(number: u32) -> u32 {
    @if(plan::PACKS_HALVES) return pack2x16float(vec2f(bitcast<f32>(number), 0.0));
    @else return narrow(number);
}
