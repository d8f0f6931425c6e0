// What a sort's dispatches share in `state`, which starts as zeros.
import plan::{STATE_TILES, STATE_TOTALS};
import sort::digits::DIGITS;

// A pass has a line of its own: the counter that hands out its tiles, and its orders.
fn pass_ticket(pass_index: u32) -> u32 { return 32u * pass_index; }
fn pass_orders(pass_index: u32) -> u32 { return pass_ticket(pass_index) + 1u; }

// Orders are zero for an idle pass. Otherwise they are one task, with flags.
const SORTS = 8u; // By the place in the lowest bits.
const COPIES = 16u;
const SETTLES = 32u;
const PLACE_MASK = 7u;
const ENDS = 64u;
const IF_UNSETTLED = 128u;
const ODD_TURN = 0x80000000u; // An odd number of passes have used the tiles' words before.

// Set if settling has left keys out of order.
const UNSETTLED = STATE_TOTALS - 1u;

// How many of the top places leave random keys in runs of two or fewer, on average.
fn leading_places(count: u32) -> u32 { return select(3u, 4u, count > 1u << 25u); }

// First how many keys have this digit, and then how many have a lower one.
fn digit_total(place: u32, digit: u32) -> u32 { return STATE_TOTALS + place * DIGITS + digit; }

fn tile_digit(tile: u32, digit: u32) -> u32 { return STATE_TILES + tile * DIGITS + digit; }
