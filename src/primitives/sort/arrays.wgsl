// The four arrays of a kernel that moves keys and values. Each step attaches its own to them. The
// values' views are bound even if there are no values.
import plan::{HAS_VALUES, KEY_BITS, VALUE_BITS};

import sort::array(view = plan::key_source, BITS = KEY_BITS) as key_source;
import sort::array(view = plan::key_destination, BITS = KEY_BITS) as key_destination;
import sort::array(view = plan::value_source, BITS = VALUE_BITS) as value_source;
import sort::array(view = plan::value_destination, BITS = VALUE_BITS) as value_destination;

// With no source, the values are the keys' indices.
fn value_at(index: u32) -> vec2u {
    if HAS_VALUES && plan::value_source::is_bound() {
        return value_source::get(index);
    }
    return vec2u(index);
}

fn move_item(destination: u32, key: vec2u, value: vec2u) {
    if plan::key_destination::is_bound() {
        key_destination::set(destination, key);
    }
    if HAS_VALUES && plan::value_destination::is_bound() {
        value_destination::set(destination, value);
    }
}
