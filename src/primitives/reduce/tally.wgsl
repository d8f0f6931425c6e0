// A tally is what a thread has folded so far. For most monoids that is just a T.
//
// Min, max and their ARG forms have a key, an integer that is greater for the better value. Their
// tally keeps the winner's key, and ranks its position to break ties. So tallies may be joined in
// any order, even where equal floats differ in their bits and the first must win.
import plan::HAS_KEY;
import user::{T, combine, identity};

// The greater rank wins a tie. Only `nothing` has rank 0.
@if(HAS_KEY) struct Tally { value: T, key: u32, rank: u32 }
@else struct Tally { value: T }

fn nothing() -> Tally {
    @if(HAS_KEY) return Tally(identity(), 0u, 0u);
    @else return Tally(identity());
}

fn tally_of(value: T, position: u32) -> Tally {
    @if(HAS_KEY) {
        let last_wins = user::outranks(0u, 0u);
        return Tally(value, user::key_of(value), select(~position, position + 1u, last_wins));
    }
    @else return Tally(value);
}

fn join(earlier: Tally, later: Tally) -> Tally {
    @if(HAS_KEY) {
        var winner = earlier;
        if (later.key > earlier.key) | ((later.key == earlier.key) & (later.rank > earlier.rank)) {
            winner = later;
        }
        return winner;
    }
    @else return Tally(combine(earlier.value, later.value));
}
