// Min and max, and their forms with an index.
param number, SEEKS_MAXIMUM;

import number::{Number, is_nan, less};

const NEUTRAL = select(number::HIGHEST, number::LOWEST, SEEKS_MAXIMUM);

// The rule that min, max, argmin and argmax share: a NaN beats every number, and nothing beats
// its equal.
fn beats(challenger: Number, holder: Number) -> bool {
    let better = select(less(challenger, holder), less(holder, challenger), SEEKS_MAXIMUM);
    return !is_nan(holder) & (is_nan(challenger) | better);
}

fn winner(left: Number, right: Number) -> Number {
    return select(left, right, beats(right, left));
}

// argmin and argmax. The lower index wins a tie, so any element beats the identity.
struct Indexed { value: Number, index: u32 }

fn no_element() -> Indexed { return Indexed(NEUTRAL, 0xffffffffu); }

fn indexed_winner(left: Indexed, right: Indexed) -> Indexed {
    let right_wins = select(
        beats(right.value, left.value), !beats(left.value, right.value), right.index < left.index);
    return Indexed(select(left.value, right.value, right_wins),
             select(left.index, right.index, right_wins));
}
