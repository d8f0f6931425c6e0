// Marks the first of each run of equal keys. Floats are equal where the sort ranks them together:
// the two zeros, and all NaNs.
import plan::{KEY_BITS, KEY_INFINITY};
import kernel::basics::element_count;
import tile::tile::{ITEMS, strip_start};
import marks::masks::live_items;
import tile::reader(view = plan::keys, BITS = KEY_BITS) as keys;
import elements::array(view = plan::keys, BITS = KEY_BITS)::{load as load_key};

const KEY_WORDS = keys::WORDS;
alias Key = array<u32, KEY_WORDS>;

const KEY_TOP = KEY_WORDS - 1u;

// Words that differ just where keys do. KEY_INFINITY is an infinity's top word, or 0 for integers.
fn key_class(key: Key) -> vec2u {
    let low = select(0u, key[0], KEY_WORDS == 2u);
    let magnitude = key[KEY_TOP] & ~(1u << ((KEY_BITS - 1u) % 32u));
    let is_zero = (magnitude | low) == 0u;
    let is_nan = (magnitude | u32(low != 0u)) > KEY_INFINITY;
    let is_special = (KEY_INFINITY != 0u) & (is_zero | is_nan);
    return select(vec2u(low, key[KEY_TOP]), vec2u(select(0u, ~0u, is_nan)), is_special);
}

fn find_marks(tile: u32) -> u32 {
    let count = element_count();
    keys::request(tile, count);
    let key_before = load_key(max(min(strip_start(tile), count), 1u) - 1u);
    keys::receive(tile, count);

    var previous = key_class(key_before);
    var marks = u32(strip_start(tile) == 0u);
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let current = key_class(keys::item(item));
        marks |= select(0u, 1u << item, any(current != previous));
        previous = current;
    }
    return marks & live_items(tile);
}
