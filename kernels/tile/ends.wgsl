// The optional values at the two ends of a fold.
fn after_initial(value: user_T) -> user_T {
    if !initial_is_bound() {
        return value;
    }
    var words: array<u32, STORED_WORDS>;
    @unroll for (var word = 0u; word < STORED_WORDS; word++) {
        words[word] = initial_load(word);
    }
    return user_combine(from_stored(words), value);
}

fn report_total(value: user_T) {
    if grand_total_is_bound() {
        var words = to_stored(value);
        @unroll for (var word = 0u; word < STORED_WORDS; word++) {
            grand_total_store(word, words[word]);
        }
    }
}
