// A WebGPU compiler may regroup a sum of floats, but not through bits that it cannot foresee. No
// count is NONE.
fn pinned_word(word: u32) -> u32 { return word ^ u32(PINS_SUMS && element_count() == NONE); }

fn pinned(value: user_T) -> user_T {
    if !PINS_SUMS {
        return value;
    }
    var words = user_T_pack(value);
    words[0] = pinned_word(words[0]);
    return user_T_unpack(words);
}
