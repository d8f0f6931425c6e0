// The look-back of a scan along an axis: the tree of look_back::look_back, with a value for each of
// a workgroup's lines in every node. `add_layer(layer)` receives what lies before the tile, one
// level at a time from the lowest.
//
// No wait is unbounded. A workgroup works out a late node from its children. It gives up on a late
// tile, and lists its own for a second dispatch, by when every tile has published its total. Nobody
// reads another tile's input, so this works in place too.
//
// After a header, each group of lines has its nodes, level by level, and room for its tiles in the
// list.
param add_layer;

import plan::{HEADER_WORDS, POLLS, ROW_ALIGNMENT, STARTS_IN_ORDER, TEAM, WITHHOLD, slots};
import kernel::basics::{NONE, element_count, highest_bit, thread};
import user::T;
import collectives::agree::least_of;
import look_back::flagged(monoid = user)::{SLOT_WORDS, read_flagged, write_flagged};
import lines::shape::{has_mode, strips};
import scan::axis_values::window;
import lines::seats(window)::{Seat, fold_before, group_lines, rank_of, scan_strips};

// Modes, after those of scan::axis_values.
const LOOKS_BACK = 4u;
const IS_SECOND = 8u;

// Words of the header.
const TICKETS = 0u;
const LISTED = 1u;

// A tile is named by its group of lines, and by its place among their `tiles`.
struct Task { line_group: u32, tile: u32, tiles: u32 }
struct Node { level: u32, index: u32 }

// One team folds a node's children, from the left.
fn radix_bits() -> u32 { return highest_bit(min(strips(), TEAM)); }
fn radix() -> u32 { return 1u << radix_bits(); }

fn aligned(words: u32) -> u32 {
    return (words + ROW_ALIGNMENT - 1u) / ROW_ALIGNMENT * ROW_ALIGNMENT;
}

fn row_words() -> u32 { return aligned(group_lines() * SLOT_WORDS); }

fn area_of(line_group: u32, tiles: u32) -> u32 {
    let nodes = tiles + tiles / (radix() - 1u);
    return HEADER_WORDS + line_group * (nodes * row_words() + aligned(tiles));
}

fn slot_of(task: Task, node: Node, lane: u32) -> u32 {
    var row = node.index;
    @rolled for (var level = 0u; level < node.level; level++) {
        row += task.tiles >> (level * radix_bits());
    }
    return area_of(task.line_group, task.tiles) + aligned(task.tiles) + row * row_words() +
           lane * SLOT_WORDS;
}

fn list_entry(nth: u32, tiles: u32) -> u32 { return area_of(nth / tiles, tiles) + nth % tiles; }

var<workgroup> claimed: u32;

// The number of the workgroup's `nth` task, or NONE. Tasks go out in the order in which workgroups
// start, so only running ones can be late.
fn claim(nth: u32, tiles: u32) -> u32 {
    if !has_mode(IS_SECOND) && (STARTS_IN_ORDER || !has_mode(LOOKS_BACK)) {
        return nth;
    }
    if thread == 0u {
        claimed = NONE;
        if !has_mode(IS_SECOND) {
            claimed = atomicAdd(&slots[TICKETS], 1u);
        } else if nth < atomicLoad(&slots[LISTED]) {
            claimed = atomicLoad(&slots[list_entry(nth, tiles)]);
        }
    }
    return workgroupUniformLoad(&claimed);
}

fn give_up(number: u32, tiles: u32) {
    if thread == 0u {
        atomicStore(&slots[list_entry(atomicAdd(&slots[LISTED], 1u), tiles)], number);
    }
}

// Tests have some tiles seem late in the first dispatch, and publish no nodes.
fn is_withheld(tile: u32) -> bool {
    return WITHHOLD != 0u && (tile + element_count()) % max(WITHHOLD, 1u) == 0u;
}

fn publish(task: Task, node: Node, seat: Seat, value: T) {
    if seat.is_taken && rank_of(seat) == 0u {
        write_flagged(slot_of(task, node, seat.lane), value);
    }
}

// Turns `through` from the tile's total into the fold up to its end. False if a tile was late.
fn look_back(task: Task, seat: Seat, through: ptr<function, T>) -> bool {
    publish(task, Node(0u, task.tile), seat, *through);
    var polls = select(POLLS, 1u, has_mode(IS_SECOND));
    var ends_node = !is_withheld(task.tile); // The tile is the last under `own`.
    var own = Node(0u, task.tile);
    var late = Node(0u, 0u); // Above level 0, a node to work out before going on.

    // Owner and helper fold a node in this one place, which gives them the same bits.
    while own.index != 0u {
        let helps = late.level > 0u;
        let level = select(own.level, late.level - 1u, helps);
        let first = select(own.index & ~(radix() - 1u), late.index << radix_bits(), helps);
        let wanted = select(own.index - first, radix(), helps);
        if wanted > 0u {
            let rank = rank_of(seat);
            var term = *through;
            var is_missing = false;
            if seat.is_taken && rank < wanted {
                let slot = slot_of(task, Node(level, first + rank), seat.lane);
                is_missing = !read_flagged(slot, polls, &term);
                is_missing |= level == 0u && !has_mode(IS_SECOND) && is_withheld(first + rank);
            }
            let missing = least_of(select(NONE, rank, is_missing));
            if missing != NONE {
                if level == 0u {
                    return false;
                }
                late = Node(level, first + missing);
                polls = 1u;
                continue;
            }
            let ranks = min(wanted + 1u, radix());
            scan_strips(seat, term, ranks);
            let folded = fold_before(seat.lane, ranks, true);
            if helps || (ends_node && ranks == radix()) {
                publish(task, Node(level + 1u, first >> radix_bits()), seat, folded);
            }
            if helps {
                storageBarrier();
                late.level = 0u;
                continue;
            }
            *through = folded;
            add_layer(fold_before(seat.lane, wanted, true));
        }
        ends_node &= wanted + 1u == radix();
        own = Node(own.level + 1u, own.index >> radix_bits());
    }
    return true;
}
