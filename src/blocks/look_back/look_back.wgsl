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
// In place, a helper may fetch what the owner has overwritten. If IS_FENCED, both reach the array
// only by atomics, and the owner publishes, fences and then stores. So a helper that fetches,
// fences and still finds the slot empty has fetched input. Otherwise see look_back::claim.
//
// `fetch_strip(tile)` fetches a tile, and `fold_strip(tile) -> T` folds this thread's strip of it.
param monoid, tile_count, fetch_strip, fold_strip;

import plan::{IS_FENCED, IS_NESTED, LEVELS, POLLS, RADIX_BITS, WITHHOLD};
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

fn server_of(node: Node) -> u32 { return (LEVELS - 1u - node.level) * RADIX + node.index % RADIX; }

// Tests withhold other tiles for each count, which exposes whatever an earlier execution left in a
// slot.
fn is_withheld(tile: u32) -> bool {
    let is_chosen = WITHHOLD != 0u && (tile + element_count()) % max(WITHHOLD, 1u) == 0u;
    return is_chosen && args.phase != TOTALS_ONLY;
}

fn must_publish(tile: u32, level: u32) -> bool {
    return tile + 1u < tile_count() && !is_withheld(tile) &&
           (level > 0u || args.phase != AFTER_TOTALS);
}

// If IS_FENCED, a withheld tile must publish in the end, so it is also made to seem late.
fn polls_for(node: Node) -> u32 {
    return select(POLLS, 0u, IS_FENCED && node.level == 0u && is_withheld(node.index));
}

// Whether a late tile that has just been fetched has published by now. Its server then holds it.
fn has_caught_up(node: Node, held: ptr<function, T>, held_index: ptr<function, u32>) -> bool {
    acquireFence();
    storageBarrier();
    var found = NONE;
    if thread == server_of(node) {
        found = select(NONE, node.index, poll(slot_of(node), 1u, held));
        *held_index = found;
    }
    return least_of(found) != NONE;
}

// Owners fence before they poll, since they would wait then anyway.
fn publish_own(node: Node, total: T) {
    publish(slot_of(node), total);
    @if(IS_FENCED) if node.level == 0u {
        storageBarrier();
        releaseFence();
    }
}

// What to go on with once `node` is known.
fn after(node: Node, goal: Node, tile: u32) -> Node {
    var next = Node(node.level + 1u, node.index / RADIX);
    if next.index == ancestor(tile, next.level).index {
        next = goal;
    }
    return next;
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
            fetch_strip(node.index);
            @if(IS_FENCED) if node.index != tile && has_caught_up(node, &held, &held_index) {
                fetched = node.index;
                node = after(node, goal, tile);
                continue;
            }
            term = fold_strip(node.index);
            if !IS_NARROW {
                fetched = node.index;
            }
        } else {
            let operand = operand_of(node, thread);
            if operand.index != NONE && operand.index != held_index {
                let is_filled = poll(slot_of(operand), polls_for(operand), &held);
                held_index = select(NONE, operand.index, is_filled);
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
        if thread == server_of(node) {
            held = scanned.total;
            held_index = node.index;
        }

        if node.level == goal.level && node.index == goal.index {
            if node.level == 0u {
                in_tile = scanned;
            }
            let is_refetch = has_prefix && tile != 0u;
            if !is_refetch && must_publish(tile, node.level) {
                publish_own(node, scanned.total);
            }
            if has_prefix || args.phase == TOTALS_ONLY {
                break;
            }
            let completes_parent = node.index % RADIX == RADIX - 1u && tile + 1u < tile_count();
            goal = Node(PREFIX, tile);
            if completes_parent {
                goal = Node(node.level + 1u, node.index / RADIX);
            }
        }
        node = after(node, goal, tile);
    }
    @if(IS_FENCED && WITHHOLD != 0u) if is_withheld(tile) && tile + 1u < tile_count() {
        publish_own(Node(0u, tile), in_tile.total);
    }
    clear_next_bank(tile);
    return Scanned(combine(prefix, in_tile.before), combine(prefix, in_tile.total));
}
