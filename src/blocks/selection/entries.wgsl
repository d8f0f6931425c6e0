// An entry is bits that rank as a key does, high word first, and then its place in its line.
// Entries compare word by word, so no two are equal, the best is the least, and ties go to the
// lower place.
import plan::{DESCENDING, INFINITY, KEY_BITS, input};
import kernel::basics::NONE;
import sortable::sortable::{ALL_BITS, is_nan, sortable};
import elements::array(view = input, BITS = KEY_BITS) as keys;

const IS_LONG = KEY_BITS == 64u;
const PLACE = keys::WORDS; // The word that holds it.

@if(IS_LONG) alias Entry = array<u32, 3>;
@else alias Entry = vec2u;

fn entry_of(bits: vec2u, place: u32) -> Entry {
    @if(IS_LONG) return Entry(bits.y, bits.x, place);
    @else return Entry(bits.x, place);
}

// It follows every real entry.
fn padding() -> Entry { return entry_of(vec2u(NONE), NONE); }

fn precedes(left: Entry, right: Entry) -> bool {
    var is_before = left[PLACE] < right[PLACE];
    @if(IS_LONG) is_before = (left[1] < right[1]) | ((left[1] == right[1]) & is_before);
    return (left[0] < right[0]) | ((left[0] == right[0]) & is_before);
}

fn as_pair(element: keys::Element) -> vec2u { return vec2u(element[0], element[PLACE - 1u]); }

fn is_skipped(element: keys::Element) -> bool {
    return (args.skips_nans != 0u) & is_nan(as_pair(element));
}

// ---- From keys to bits. A NaN that is to be skipped ranks after every number. ----
//
// These kernels do little else, so floats of one word have a shorter way than `sortable` to the
// same order. Their rough bits are the magnitude with its sign, moved round so that the NaNs of
// both signs lie at one end. Exact bits make those equal. The least rough bits give the least exact
// ones.

const IS_ROUGH = INFINITY != 0u && !IS_LONG;
const UNUSED_BITS = 32u - min(KEY_BITS, 32u);
const STEP = 1u << UNUSED_BITS;
const HIGHEST = INFINITY << UNUSED_BITS;

fn nans_lead() -> bool { return DESCENDING && args.skips_nans == 0u; }

fn rough_bits(element: keys::Element) -> vec2u {
    @if(IS_ROUGH) {
        let bits = element[0] << UNUSED_BITS;
        let sign = bitcast<u32>(bitcast<i32>(bits) >> 31u);
        let value = (bits ^ (sign & 0x7fffffffu)) - sign;
        let zero = select(HIGHEST, ~HIGHEST + 1u - STEP, nans_lead());
        return vec2u(select(zero + value, zero - value, DESCENDING), 0u);
    }
    @else return select(sortable(as_pair(element)), ALL_BITS, is_skipped(element));
}

fn exact_bits(rough: vec2u) -> vec2u {
    @if(IS_ROUGH) {
        let ends = select(vec2u(0u, 2u * HIGHEST + STEP),
                          vec2u(~(2u * HIGHEST + 2u * STEP) + 1u, NONE), nans_lead());
        return vec2u(clamp(rough.x, ends.x, ends.y) >> UNUSED_BITS, 0u);
    }
    @else return rough;
}

fn bits_of(element: keys::Element) -> vec2u { return exact_bits(rough_bits(element)); }
