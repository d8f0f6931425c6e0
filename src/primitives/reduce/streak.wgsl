// Folds values whose indices rise. For min, max and their ARG forms it keeps the winner's key, so
// that each value costs one comparison of integers, and none of indices.
import plan::HAS_KEY;
import user::T;

@if(HAS_KEY) struct Streak { value: T, key: u32 }
@else struct Streak { value: T }

// With a key, to repeat the last values changes nothing, so clamped loads need no guard.
fn takes(is_new: bool) -> bool { return HAS_KEY || is_new; }

fn begin_streak(value: T) -> Streak {
    @if(HAS_KEY) return Streak(value, user::key_of(value));
    @else return Streak(value);
}

fn extend(streak: Streak, value: T) -> Streak {
    @if(HAS_KEY) {
        var winner = streak;
        let next = begin_streak(value);
        if user::outranks(next.key, streak.key) {
            winner = next;
        }
        return winner;
    }
    @else return Streak(user::combine(streak.value, value));
}
