// The optional values at the two ends of a fold, `initial` and `total`. They hold a T for each line
// or, if CONVERTS_ENDS, the words that the monoid's `from_stored` and `to_stored` convert. A flat
// array is one line.
import plan::{CARRIES_IN, CARRIES_OUT, CONVERTS_ENDS, initial};
import user::{T, T_WORDS, combine, identity, T_pack, T_unpack};

// Where a host array goes through in pieces, the ends between them hold a whole T.
fn is_carry(end: u32) -> bool {
    @if(CARRIES_OUT == 0u) return false;
    @else return (args.carries & end) != 0u;
}

fn load_initial(line: u32) -> T {
    @if(CONVERTS_ENDS) if !is_carry(CARRIES_IN) {
        var stored: array<u32, user::STORED_WORDS>;
        @unroll for (var word = 0u; word < user::STORED_WORDS; word++) {
            stored[word] = initial::load(line * user::STORED_WORDS + word);
        }
        return user::from_stored(stored);
    }
    var words: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = initial::load(line * T_WORDS + word);
    }
    return T_unpack(words);
}

fn after_initial(value: T) -> T {
    if !initial::is_bound() {
        return value;
    }
    return combine(load_initial(0u), value);
}

fn initial_of(line: u32) -> T {
    if !initial::is_bound() {
        return identity();
    }
    @if(CONVERTS_ENDS) let is_for_all = initial::word_count() == user::STORED_WORDS;
    @else let is_for_all = initial::word_count() == T_WORDS;
    return load_initial(select(line, 0u, is_for_all));
}

fn report_total_of(line: u32, value: T) {
    @if(CONVERTS_ENDS) if plan::total::is_bound() && !is_carry(CARRIES_OUT) {
        var stored = user::to_stored(value);
        @unroll for (var word = 0u; word < user::STORED_WORDS; word++) {
            plan::total::store(line * user::STORED_WORDS + word, stored[word]);
        }
        return;
    }
    if plan::total::is_bound() {
        var words = T_pack(value);
        @unroll for (var word = 0u; word < T_WORDS; word++) {
            plan::total::store(line * T_WORDS + word, words[word]);
        }
    }
}

fn report_total(value: T) { report_total_of(0u, value); }
