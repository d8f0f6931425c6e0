// How many passes follow the first runs of RUN keys. The passes go back and forth between scratch
// and the output, and are numbered from the last, so that each has its arrays whatever the count.
import plan::RUN;
import kernel::basics::{divide_up, element_count, highest_bit};

// In place their number is odd, so that the first runs go to scratch.
fn pass_count() -> u32 {
    let runs = max(divide_up(element_count(), RUN), 1u);
    return highest_bit(2u * runs - 1u) | args.in_place;
}
