// The way out of a pass for keys that are whole words.
fn stage_keys() {
    if !KEYS_ARE_TAGS {
        key_deposit();
    }
}

fn store_key(k: u32, place: Place) {
    if KEYS_ARE_TAGS {
        key_destination_set(destination(k, place), vec2u(tags[k]));
    } else {
        key_destination_set(destination(k, place), key_sorted(k));
    }
}
