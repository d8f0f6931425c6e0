// How sortable bits become digits.
import plan::{KEY_BITS, WHOLE_KEY};

const DIGITS = 256u;
const MAX_PLACES = KEY_BITS / 8u;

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
