// One pfx_type, given by its facts in core/wgsl/types.h. A narrow number is computed with as a u32,
// an i32 or an f32: `widen` and `narrow` go between its stored bits and the bits of that.
param BITS, IS_SIGNED, INFINITY;

const IS_FLOAT = INFINITY != 0u;
const IS_PAIR = BITS == 64u;
const IS_F16 = INFINITY == 0x7c00u;
const IS_BF16 = INFINITY == 0x7f80u;

// A pair has its low word in x.
@if(IS_PAIR) alias Bits = vec2u;
@else alias Bits = u32;

@if(IS_F16) import elements::halves;

fn widen(stored: u32) -> u32 {
    @if(IS_F16) return halves::widen(stored);
    @elif(IS_BF16) return stored << 16u;
    @elif(IS_SIGNED && BITS < 32u) return bitcast<u32>(extractBits(bitcast<i32>(stored), 0u, BITS));
    @else return stored;
}

// An integer wraps, and a float rounds to nearest, ties to even.
fn narrow(number: u32) -> u32 {
    @if(IS_F16) return halves::narrow(number);
    @elif(IS_BF16) {
        let rounded = (number + 0x7fffu + ((number >> 16u) & 1u)) >> 16u;
        // A NaN whose payload is all in the low half must not become an infinity.
        let nan = (number >> 16u) | select(0u, 0x40u, (number & 0x7f0000u) == 0u);
        return select(rounded, nan, (number << 1u) > 0xff000000u);
    }
    @else return extractBits(number, 0u, min(BITS, 32u));
}

// Quicker forms for the two ends of sums and products, where any NaN will do.
fn widen_operand(stored: u32) -> u32 {
    @if(IS_F16) return halves::widen_operand(stored);
    @else return widen(stored);
}

fn narrow_result(number: u32) -> u32 {
    @if(IS_F16) return halves::narrow_result(number);
    @elif(IS_BF16) {
        // Keeps the rounding of a NaN from carrying into its sign, or past it.
        let capped = select(number, 0x7fc00000u, (number << 1u) > 0xff000000u);
        return (capped + 0x7fffu + ((capped >> 16u) & 1u)) >> 16u;
    }
    @else return narrow(number);
}
