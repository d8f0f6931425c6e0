// In place of stored.wgsl, for scaled products: `initial` and `total` are plain floats.
const STORED_WORDS = user_In_WORDS;

fn from_stored(words: array<u32, STORED_WORDS>) -> user_T {
    return user_scaled(user_In_unpack(words));
}

fn to_stored(value: user_T) -> array<u32, STORED_WORDS> {
    return user_In_pack(user_unscaled(value));
}
