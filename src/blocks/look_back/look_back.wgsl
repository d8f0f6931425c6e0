// Gives each tile the fold of all earlier tiles, in the pass that reads them.
//
// Tiles are the leaves of a tree of radix RADIX. Each tile publishes its total, and the last tile
// under a node publishes that node's. What lies before a tile is then the earlier siblings of the
// tile and of each of its ancestors: one slot for each thread, polled all at once. Unlike the
// running prefix of Merrill and Garland (2016), the tree fixes the grouping, so floats repeat.
//
// No wait is unbounded. If a slot stays empty the workgroup works that node out itself, from its
// children or from the input (after Smith, Levien and Owens, 2025). Owner and helper go through
// the same calls in one loop, which gives them the same bits, and only the owner publishes.
//
// `fold_strip(tile) -> T` fetches a tile and folds this thread's strip.
param monoid, tile_count, fold_strip;

import plan::{IS_NESTED, LEVELS, RADIX_BITS, WITHHOLD};
import kernel::basics::{NONE, element_count, thread};
import monoid::{T, T_WORDS, combine, identity};
import collectives::agree::least_of;
import collectives::workgroup(monoid)::{Scanned, workgroup_scan};
import look_back::slots(monoid)::{poll, publish};
import look_back::claim(monoid, tile_count)::{
    AFTER_TOTALS, TOTALS_ONLY, claim_tile, clear_next_bank,
};
@if(IS_NESTED) import look_back::nested(monoid)::scan_level;

const RADIX = 1u << RADIX_BITS;

// Tiles are level 0. The level PREFIX stands for everything before the tile `index`.
struct Node { level: u32, index: u32 }
const PREFIX = LEVELS;

fn ancestor(tile: u32, level: u32) -> Node { return Node(level, tile >> (level * RADIX_BITS)); }

// Slots are in the order in which nodes become complete, which no capacity changes.
fn slot_of(node: Node) -> u32 {
    var slot = node.level;
    let last_tile = ((node.index + 1u) << (node.level * RADIX_BITS)) - 1u;
    @unroll for (var level = 0u; level < LEVELS; level++) {
        slot += last_tile >> (level * RADIX_BITS);
    }
    return slot;
}

// The node that a thread brings to the fold of `node`; its index is NONE if it brings nothing.
// RADIX threads serve each level, the highest first, so the threads' order is the operands' order.
fn operand_of(node: Node, server: u32) -> Node {
    let level = LEVELS - 1u - min(server / RADIX, LEVELS - 1u);
    let digit = server % RADIX;
    var first = node.index * RADIX;
    var wanted = level + 1u == node.level;
    if node.level == PREFIX {
        let own = ancestor(node.index, level).index;
        first = own - own % RADIX;
        wanted = digit < own % RADIX;
    }
    return Node(level, select(NONE, first + digit, wanted && server < LEVELS * RADIX));
}

// Tests withhold other tiles for each count, which exposes whatever an earlier execution left in a
// slot.
fn must_publish(tile: u32, level: u32) -> bool {
    let is_chosen = WITHHOLD != 0u && (tile + element_count()) % max(WITHHOLD, 1u) == 0u;
    let withheld = is_chosen && args.phase != TOTALS_ONLY;
    return tile + 1u < tile_count() && !withheld && (level > 0u || args.phase != AFTER_TOTALS);
}

// If `fetched` is set straight after a fold, NVIDIA's compiler takes the loop below to differ from
// thread to thread, and checks convergence all through it. That costs a narrow T its occupancy. A
// wide one needs it: without the checks, driver 580 gave wrong results from 48 words up.
const IS_NARROW = T_WORDS <= 8u;

// The fold of everything before this thread's strip, and of everything up to the tile's end.
// Leaves the tile fetched.
fn look_back(tile: u32) -> Scanned {
    var in_tile: Scanned;
    var prefix = identity();
    var has_prefix = tile == 0u;
    var fetched = NONE;

    // A thread keeps its operand while the workgroup helps with nodes further down.
    var held: T;
    var held_index = NONE;

    var goal = Node(0u, tile); // The tile, then each node that it completes, then its prefix.
    var node = goal;           // The goal, or a late node on the way to it.
    loop {
        var term = identity();
        if IS_NARROW {
            fetched = select(fetched, node.index, node.level == 0u);
        }
        if node.level == 0u {
            term = fold_strip(node.index);
            if !IS_NARROW {
                fetched = node.index;
            }
        } else {
            let operand = operand_of(node, thread);
            if operand.index != NONE && operand.index != held_index {
                held_index = select(NONE, operand.index, poll(slot_of(operand), &held));
            }
            let is_late = operand.index != NONE && operand.index != held_index;
            let late = least_of(select(NONE, thread, is_late));
            if late != NONE {
                node = operand_of(node, late);
                continue;
            }
            if operand.index != NONE {
                term = held;
            }
        }
        @if(IS_NESTED) let scanned = scan_level(node.level, term);
        @else let scanned = workgroup_scan(term);

        if node.level == PREFIX {
            prefix = scanned.total;
            has_prefix = true;
            if fetched == tile {
                break;
            }
            goal = Node(0u, tile); // Helping replaced the strips, so fetch the tile again.
            node = goal;
            continue;
        }
        if thread == (LEVELS - 1u - node.level) * RADIX + node.index % RADIX {
            held = scanned.total;
            held_index = node.index;
        }

        let parent = Node(node.level + 1u, node.index / RADIX);
        if node.level == goal.level && node.index == goal.index {
            if node.level == 0u {
                in_tile = scanned;
            }
            let is_refetch = has_prefix && tile != 0u;
            if !is_refetch && must_publish(tile, node.level) {
                publish(slot_of(node), scanned.total);
            }
            if has_prefix || args.phase == TOTALS_ONLY {
                break;
            }
            let completes_parent = node.index % RADIX == RADIX - 1u && tile + 1u < tile_count();
            goal = Node(PREFIX, tile);
            if completes_parent {
                goal = parent;
            }
        }
        node = parent;
        if parent.index == ancestor(tile, parent.level).index {
            node = goal;
        }
    }
    clear_next_bank(tile);
    return Scanned(combine(prefix, in_tile.before), combine(prefix, in_tile.total));
}
