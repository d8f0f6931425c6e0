// Which part of the work a workgroup has. A band is some whole rows, or all of a flat array. Its
// elements are cut into pieces, and its slots into windows, and each pair of those has a workgroup.
// Those of one piece are neighbours, so that all but the first find the input in the GPU's cache.
import plan::{COUNTERS, COUNTS_BYTES, HAS_ROWS, HAS_WEIGHTS, PIECE};
import kernel::basics::{divide_up, element_count};
import histogram::results::row_slots;
import histogram::stretches;

// The values of `args.task`.
const CLEAR = 0u;
const ADD = 1u;
const STORE = 2u;
const ADD_REST = 3u; // Only what a partition leaves.

struct Share {
    first_row: u32,
    rows: u32,       // Of the band. 0 for a spare workgroup.
    start: u32,      // The band's elements, from here
    end: u32,        // to before here.
    piece: u32,
    pieces: u32,
    first_slot: u32, // The window's, counted from the band's,
    slots: u32,      // and how many it has.
}

// Bytes are counted by value, and only the 256 totals are sorted into bins.
fn row_width() -> u32 { return select(row_slots(), 256u, COUNTS_BYTES); }

// `args.window` is the most slots in one, or 0 if so many would read the input too often.
fn is_cached() -> bool { return !COUNTS_BYTES && args.window == 0u; }

fn is_wide() -> bool { return !HAS_WEIGHTS && !COUNTS_BYTES && row_width() > COUNTERS; }

fn find_share(group: u32) -> Share {
    let windows = select(divide_up(row_width(), max(args.window, 1u)), 1u, is_cached());
    let band = group / windows / args.pieces;
    var found = Share();
    @if(HAS_ROWS) {
        found.first_row = min(band * args.band_rows, args.rows);
        found.rows = min(args.band_rows, args.rows - found.first_row);
        found.start = min(found.first_row * args.length, element_count());
        found.end = min((found.first_row + found.rows) * args.length, element_count());
    }
    @else {
        found.rows = u32(band == 0u);
        found.start = select(0u, stretches::tile_count() * stretches::TILE, args.task == ADD_REST);
        found.end = element_count();
    }
    found.piece = group / windows % args.pieces;
    found.pieces = clamp(divide_up(found.end - found.start, PIECE), 1u, args.pieces);
    found.first_slot = group % windows * args.window;
    found.slots = min(found.rows * row_width() - found.first_slot, args.window);
    return found;
}
