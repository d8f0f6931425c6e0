// How keys become digits. The bit range is cut into places of equal width, up to 8 bits, and those
// past its end are empty. Two more places hold the digits of the key's bucket: see sort::estimate.
import plan::{ESTIMATES, KEY_BITS, WHOLE_KEY};
import kernel::basics::{NONE, second_extent as bound};
import sortable::sortable::{bits_from, minus, sortable, sortable_in_range};

const DIGITS = 256u;
const KEY_PLACES = KEY_BITS / 8u;
const LOW_PLACE = KEY_PLACES;
const HIGH_PLACE = KEY_PLACES + 1u;
const COUNTED_PLACES = KEY_PLACES + select(0u, 2u, ESTIMATES);

struct Place {
    shift: u32,
    mask: u32,
    base: vec2u,     // Is taken from the bits first.
    is_curved: bool, // The bits are those of a curved estimate, and not the key's.
}

fn bits_of(key: vec2u) -> vec2u {
    @if(WHOLE_KEY) return sortable(key);
    @elif(plan::IS_BOUNDED) return sortable_in_range(select(key, vec2u(NONE), key.x >= bound()));
    @else return sortable_in_range(key);
}

fn key_place(index: u32) -> Place {
    if WHOLE_KEY {
        return Place(8u * index, 0xffu, vec2u(), false);
    }
    let shift = min(args.begin_bit + index * args.place_bits, args.end_bit);
    let mask = (1u << min(args.place_bits, args.end_bit - shift)) - 1u;
    return Place(shift % KEY_BITS, mask, vec2u(), false);
}

// For a place that is not curved.
fn digit_at(key: vec2u, place: Place) -> u32 {
    let mask = select(place.mask, 0xffu, WHOLE_KEY);
    return bits_from(minus(bits_of(key), place.base), place.shift) & mask;
}
