// Min and max, and their forms with an index. They share one rule: a NaN beats every number, and
// nothing beats its equal.
param number, SEEKS_MAXIMUM;

import number::Number;

const NEUTRAL = select(number::HIGHEST, number::LOWEST, SEEKS_MAXIMUM);

// For numbers of one word: the greater key wins.
fn key_of(value: Number) -> u32 { return number::key(value, SEEKS_MAXIMUM); }

fn beats(challenger: Number, holder: Number) -> bool {
    @if(number::COMPARES_KEYS) return key_of(challenger) > key_of(holder);
    @else {
        let better = select(number::less(challenger, holder), number::less(holder, challenger),
                            SEEKS_MAXIMUM);
        return !number::is_nan(holder) & (number::is_nan(challenger) | better);
    }
}

fn winner(left: Number, right: Number) -> Number {
    return select(left, right, beats(right, left));
}

struct Indexed { value: Number, index: u32 }

fn no_element() -> Indexed { return Indexed(NEUTRAL, 0xffffffffu); }

// The lower index wins a tie, or else the higher. Either way any element beats the identity.
fn indexed_winner(left: Indexed, right: Indexed, higher_wins: bool) -> Indexed {
    let takes_tie =
        select((right.index < left.index), (right.index + 1u > left.index + 1u), higher_wins);
    let right_wins = select(
        beats(right.value, left.value), !beats(left.value, right.value), takes_tie);
    return Indexed(select(left.value, right.value, right_wins),
                   select(left.index, right.index, right_wins));
}
