// Keeps the grouping of a sum of floats. A WebGPU compiler may change it, but not through bits that
// it cannot foresee.
import plan::PINS_SUMS;
import kernel::basics::{NONE, element_count};
import user::{T, T_pack, T_unpack};

// No count is NONE, so this changes nothing.
fn pinned_word(word: u32) -> u32 {
    @if(PINS_SUMS) return word ^ u32(element_count() == NONE);
    @else return word;
}

fn pinned(value: T) -> T {
    @if(PINS_SUMS) {
        var words = T_pack(value);
        words[0] = pinned_word(words[0]);
        return T_unpack(words);
    }
    @else return value;
}
