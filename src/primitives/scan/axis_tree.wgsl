// The look-back of a scan along an axis: the tree of look_back::look_back, with a value for each of
// a workgroup's lines in every node. `add_layer(layer)` receives what lies before the tile, one
// level at a time from the lowest.
//
// No wait is unbounded. A workgroup works out a late node from its children. It gives up on a late
// tile, and marks its own for a second dispatch, by when every tile has published its total. Nobody
// reads another tile's input, so this works in place too.
//
// `slots` has a header, and then an area for each group of lines: a mark for each tile, and a row
// of slots for each node, level by level.
param add_layer;

import plan::{HEADER_WORDS, POLLS, ROW_ALIGNMENT, STARTS_IN_ORDER, TEAM, WITHHOLD, slots};
import kernel::basics::{NONE, element_count, highest_bit, thread};
import user::T;
import collectives::agree::{from_first_thread, least_of, prepare_to_agree};
import look_back::flagged(monoid = user)::{SLOT_WORDS, read_flagged, write_flagged};
import lines::seats::{Seat, fold_before, group_lines, has_mode, rank_of, scan_strips, strips};

// A mode, after that of scan::axis_values.
const IS_SECOND = 2u;

// The words of the header.
const TICKETS = 0u;
const ANY_MARK = 1u;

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

fn area_of(task: Task) -> u32 {
    let nodes = task.tiles + task.tiles / (radix() - 1u);
    return HEADER_WORDS + task.line_group * (aligned(task.tiles) + nodes * row_words());
}

// `leaves` is the line's slot in the first tile's row.
fn slot_of(node: Node, leaves: u32, tiles: u32) -> u32 {
    var row = node.index;
    @rolled for (var level = 0u; level < node.level; level++) {
        row += tiles >> (level * radix_bits());
    }
    return leaves + row * row_words();
}

// True in the second dispatch if no tile has given up, as is usual.
fn is_all_done() -> bool {
    if !has_mode(IS_SECOND) {
        return false;
    }
    var word = 0u;
    if thread == 0u {
        word = atomicLoad(&slots[ANY_MARK]);
    }
    return from_first_thread(vec2u(word)).x == 0u;
}

// Tiles go out in the order in which workgroups start, so only running ones can be late. In the
// second dispatch, the tile is NONE unless it has given up.
fn claim(group: u32, line_groups: u32, tiles: u32) -> Task {
    prepare_to_agree();
    var task = Task(group % line_groups, group / line_groups, tiles);
    if has_mode(IS_SECOND) || !STARTS_IN_ORDER {
        var word = 0u;
        if thread == 0u {
            if has_mode(IS_SECOND) {
                word = atomicLoad(&slots[area_of(task) + task.tile]);
            } else {
                word = atomicAdd(&slots[TICKETS], 1u);
            }
        }
        let agreed = from_first_thread(vec2u(word)).x;
        if has_mode(IS_SECOND) {
            task.tile = select(NONE, task.tile, agreed != 0u);
        } else {
            task = Task(agreed % line_groups, agreed / line_groups, tiles);
        }
    }
    return task;
}

// Tests have some tiles seem late in the first dispatch, and publish no nodes.
fn is_withheld(tile: u32) -> bool {
    return WITHHOLD != 0u && (tile + element_count()) % max(WITHHOLD, 1u) == 0u;
}

// Turns `through` from the tile's total into the fold up to its end. False if it has given up.
fn look_back(task: Task, seat: Seat, through: ptr<function, T>) -> bool {
    let rank = select(NONE, rank_of(seat), seat.is_taken);
    let leaves = area_of(task) + aligned(task.tiles) + seat.lane * SLOT_WORDS;
    if rank == 0u {
        write_flagged(leaves + task.tile * row_words(), *through);
    }
    var is_patient = !has_mode(IS_SECOND);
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
            var term = *through;
            var is_missing = false;
            if rank < wanted {
                let slot = slot_of(Node(level, first + rank), leaves, task.tiles);
                is_missing = !read_flagged(slot, select(1u, POLLS, is_patient), &term);
                is_missing |= level == 0u && !has_mode(IS_SECOND) && is_withheld(first + rank);
            }
            let missing = least_of(select(NONE, rank, is_missing));
            if missing != NONE {
                if level == 0u {
                    // The first thread's slots begin just after the marks.
                    if thread == 0u {
                        atomicStore(&slots[ANY_MARK], 1u);
                        atomicStore(&slots[leaves - aligned(task.tiles) + task.tile], 1u);
                    }
                    return false;
                }
                late = Node(level, first + missing);
                is_patient = false;
                continue;
            }
            let ranks = min(wanted + 1u, radix());
            scan_strips(seat, term, ranks);
            let folded = fold_before(seat, ranks, true);
            if rank == 0u && (helps || (ends_node && ranks == radix())) {
                let parent = Node(level + 1u, first >> radix_bits());
                write_flagged(slot_of(parent, leaves, task.tiles), folded);
            }
            if helps {
                storageBarrier();
                late.level = 0u;
                continue;
            }
            *through = folded;
            add_layer(fold_before(seat, wanted, true));
        }
        ends_node &= wanted + 1u == radix();
        own = Node(own.level + 1u, own.index >> radix_bits());
    }
    return true;
}
