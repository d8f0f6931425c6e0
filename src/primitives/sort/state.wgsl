// What a sort's dispatches share in `state`. Its head, up to STATE_TOTALS, starts as zeros.
import plan::{BY_LINES, STATE_TOTALS, STATE_UNIT, STATE_UNITS};
import sort::digits::{COUNTED_PLACES, DIGITS};

// A pass has a cache line of its own: the counter that hands out its tiles, and its orders.
fn pass_ticket(pass_index: u32) -> u32 { return 32u * pass_index; }
fn pass_orders(pass_index: u32) -> u32 { return pass_ticket(pass_index) + 1u; }

// Orders are zero for an idle pass. Otherwise they are one task, with flags.
const PLACE_MASK = 15u;
const SORTS = 16u; // By the place in the lowest bits.
const COPIES = 32u;
const BEGINS = 64u; // No pass has sorted before it.
const ENDS = 128u;
const IF_FOOLED = 256u;
const ODD_TURN = 0x80000000u; // An odd number of passes have used the tiles' words before.

// Each is set once something has proved wrong.
const FOOLED = 320u;      // A bucket is too large to finish.
const OUT_OF_LINE = 321u; // A straight estimate does not hold for some key.
const OUT_OF_ORDER = 322u; // The keys are not in the order that the sample was in.
const REFUTED = 323u;      // The counts of its places, the only ones taken, refute the estimate.

const LINE_COUNT = 324u;
const TILE_COUNT = 325u;

// From here to the end of the head is the sample's. See sort::estimate.
const ESTIMATE = 352u;
const CELLS = STATE_TOTALS - DIGITS;

// The rest is in units. A whole array has one for each tile. Lines have two tiles and one line's
// totals in each, and then what sort::lines says of those tiles.
fn unit(index: u32) -> u32 { return STATE_UNITS + index * STATE_UNIT; }

// First how many keys have this digit, and then how many have a lower one.
fn digit_total(line: u32, place: u32, digit: u32) -> u32 {
    return select(STATE_TOTALS, unit(line) + 2u * DIGITS, BY_LINES) + place * DIGITS + digit;
}

fn tile_digit(tile: u32, digit: u32) -> u32 {
    return select(unit(tile), unit(tile / 2u) + tile % 2u * DIGITS, BY_LINES) + digit;
}

fn tile_entry(tile: u32) -> u32 {
    return digit_total(tile / 2u, COUNTED_PLACES, 4u * (tile % 2u));
}

const COUNT_MASK = 0x3fffffffu; // Of a tile's word. See sort::look_back.
