// How keys become digits. Keys and values of any width travel as a vec2u, low word first, and an
// unused word costs nothing once the compiler has seen that nobody reads it.
import plan::{DESCENDING, INFINITY, KEY_BITS, SIGNED, WHOLE_KEY};

const DIGITS = 256u;
const MAX_PLACES = KEY_BITS / 8u;
const SIGN_BIT = 1u << ((KEY_BITS - 1u) % 32u);
const TOP_WORD = vec2<bool>(KEY_BITS != 64u, KEY_BITS == 64u);

// Of integer keys: the lowest, and the one that sorts after every other.
const LOWEST_KEY = vec2u(TOP_WORD) * select(0u, SIGN_BIT, SIGNED || INFINITY != 0u);
const LAST_KEY = select(~LOWEST_KEY, LOWEST_KEY, DESCENDING);

fn is_below(left: vec2u, right: vec2u) -> bool {
    return select(left.y < right.y, left.x < right.x, left.y == right.y);
}

// An unsigned number that sorts as the key should. Bits above the key's width mean nothing.
fn sortable(key: vec2u) -> vec2u {
    var bits = vec2u(key.x, select(0u, key.y, KEY_BITS == 64u));
    let sign_bit = select(vec2u(), vec2u(SIGN_BIT), TOP_WORD);
    if INFINITY != 0u {
        // Both zeros come out as the sign bit alone, and every NaN as the largest number.
        let is_nan = is_below(select(vec2u(), vec2u(INFINITY), TOP_WORD), bits & ~sign_bit);
        bits = select(bits | sign_bit, ~bits, is_below(sign_bit, bits));
        bits = select(bits, vec2u(~0u), is_nan);
    } else if SIGNED {
        bits ^= sign_bit;
    }
    return select(bits, ~bits, DESCENDING);
}

// The bit range is cut into places of equal width, up to 8 bits. Places past its end are empty.
struct Place { shift: u32, mask: u32 }

fn place_at(index: u32) -> Place {
    if WHOLE_KEY {
        return Place(8u * index, 0xffu);
    }
    let shift = min(args.begin_bit + index * args.place_bits, args.end_bit);
    return Place(shift % KEY_BITS, (1u << min(args.place_bits, args.end_bit - shift)) - 1u);
}

fn digit_at(bits: vec2u, place: Place) -> u32 {
    if KEY_BITS < 64u {
        return (bits.x >> place.shift) & place.mask;
    }
    let shift = place.shift % 32u;
    let low = select(bits.x, bits.y, place.shift >= 32u);
    return ((low >> shift) | select((bits.y << 1u) << (31u - shift), 0u, WHOLE_KEY)) & place.mask;
}
