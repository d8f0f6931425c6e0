// Searches of a mask that is not zero. Tint spends some twenty instructions on each built-in one.
fn lowest_bit(mask: u32) -> u32 { return countOneBits(~mask & (mask - 1u)); }

fn highest_bit(mask: u32) -> u32 {
    if !IS_TINT {
        return firstLeadingBit(mask);
    }
    // With the bit under the highest clear, no rounding can change the exponent.
    return (bitcast<u32>(f32(mask & ~(mask >> 1u))) >> 23u) - 127u;
}
