// A pfx_type of up to 32 bits, to and from the bits of the u32, i32 or f32 that it is computed in.
// The parameters are the type's facts in core/wgsl/types.h. `narrow` wraps an integer, and rounds a
// float to nearest, ties to even. It may leave anything above the low BITS bits.
param BITS, IS_SIGNED, INFINITY;

const IS_F16 = INFINITY == 0x7c00u;
const IS_BF16 = INFINITY == 0x7f80u;

@if(IS_F16) import elements::halves;

fn widen(stored: u32) -> u32 {
    @if(IS_F16) return halves::widen(stored);
    @elif(IS_BF16) return stored << 16u;
    @elif(IS_SIGNED && BITS < 32u) return bitcast<u32>(extractBits(bitcast<i32>(stored), 0u, BITS));
    @else return stored;
}

fn narrow(number: u32) -> u32 {
    @if(IS_F16) return halves::narrow(number);
    @elif(IS_BF16) {
        let rounded = number + 0x7fffu + ((number >> 16u) & 1u);
        // A NaN whose payload is all in the low half must not become an infinity.
        return select(rounded, number | 0x400000u, (number << 1u) > 0xff000000u) >> 16u;
    }
    @else return number;
}
