// The way out of a pass for keys that are whole words.
param destination;

import plan::{KEY_BITS, KEYS_ARE_TAGS};
import sort::arrays::key_destination;
import sort::digits::Place;
import sort::lines::Line;
import sort::rank::tags;
import sort::items(BITS = KEY_BITS) as keys;
import sort::scatter(store = store_key)::{store_all as store_keys};

fn stage_keys() {
    if !KEYS_ARE_TAGS {
        keys::deposit();
    }
}

fn store_key(k: u32, line: Line, place: Place) {
    if KEYS_ARE_TAGS {
        key_destination::set(destination(k, line, place), vec2u(tags[k]));
    } else {
        key_destination::set(destination(k, line, place), keys::sorted(k));
    }
}
