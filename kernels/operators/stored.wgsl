// The monoid's values as `initial` and `total` hold them.
const STORED_WORDS = user_T_WORDS;

fn from_stored(words: array<u32, STORED_WORDS>) -> user_T { return user_T_unpack(words); }
fn to_stored(value: user_T) -> array<u32, STORED_WORDS> { return user_T_pack(value); }
