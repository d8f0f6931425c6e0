// The optional values at the two ends of a fold, `initial` and `total`. They hold a T or, if
// CONVERTS_ENDS, the words that the monoid's `from_stored` and `to_stored` convert.
import plan::{CARRIES_IN, CARRIES_OUT, CONVERTS_ENDS, initial};
import user::{T, T_WORDS, combine, T_pack, T_unpack};

// Where a host array goes through in pieces, the ends between them hold a whole T.
fn is_carry(end: u32) -> bool { return (args.carries & end) != 0u; }

fn load_initial() -> T {
    @if(CONVERTS_ENDS) if !is_carry(CARRIES_IN) {
        var stored: array<u32, user::STORED_WORDS>;
        @unroll for (var word = 0u; word < user::STORED_WORDS; word++) {
            stored[word] = initial::load(word);
        }
        return user::from_stored(stored);
    }
    var words: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = initial::load(word);
    }
    return T_unpack(words);
}

fn after_initial(value: T) -> T {
    if !initial::is_bound() {
        return value;
    }
    return combine(load_initial(), value);
}

fn report_total(value: T) {
    @if(CONVERTS_ENDS) if plan::total::is_bound() && !is_carry(CARRIES_OUT) {
        var stored = user::to_stored(value);
        @unroll for (var word = 0u; word < user::STORED_WORDS; word++) {
            plan::total::store(word, stored[word]);
        }
        return;
    }
    if plan::total::is_bound() {
        var words = T_pack(value);
        @unroll for (var word = 0u; word < T_WORDS; word++) {
            plan::total::store(word, words[word]);
        }
    }
}
