// The caller's monoid, lifted so that a plain scan starts afresh at each head, the first element of
// a segment (Blelloch, 1990).
struct T {
    heads: u32,
    value: user::T, // The fold from the last head on.
}

const T_WORDS = user::T_WORDS + 1u;

fn identity() -> T { return T(0u, user::identity()); }

fn combine(left: T, right: T) -> T {
    var value = right.value;
    if right.heads == 0u {
        value = user::combine(left.value, right.value);
    }
    return T(left.heads + right.heads, value);
}

fn T_pack(lifted: T) -> array<u32, T_WORDS> {
    var value = user::T_pack(lifted.value);
    var words: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < user::T_WORDS; word++) {
        words[word] = value[word];
    }
    words[user::T_WORDS] = lifted.heads;
    return words;
}

fn T_unpack(packed: array<u32, T_WORDS>) -> T {
    var words = packed;
    var value: array<u32, user::T_WORDS>;
    @unroll for (var word = 0u; word < user::T_WORDS; word++) {
        value[word] = words[word];
    }
    return T(words[user::T_WORDS], user::T_unpack(value));
}
