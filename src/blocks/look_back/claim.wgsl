// Gives each workgroup its tile, and finds it empty slots.
//
// Many slots lie in scratch, which a dispatch of its own clears. That would be a good part of a
// short job's time, so a few persist in the job's own memory, as two banks of
// `args.persistent_slots`. Executions take turns with the banks, and each clears all of the one
// that it does not use, since the next may be longer. An execution of one tile has no use for
// slots, and takes no turn.
param monoid, tile_count;

import plan::{STARTS_IN_ORDER, slots};
import kernel::basics::{NONE, THREADS, thread};
import collectives::agree::prepare_to_agree;
import look_back::slots(monoid)::{SECOND_BANK, SLOT_WORDS, is_persistent, slot_in_bank, ticket};

// In place, a helper might read input that its owner has overwritten. So where there are no fences,
// a first dispatch publishes the tiles' totals, and in the second no tile is ever late.
const ONE_PASS = 0u;
const TOTALS_ONLY = 1u;
const AFTER_TOTALS = 2u;

// The last ticket leaves the counter ready for the next execution, in the other bank. The first of
// two dispatches only reads the bank, which the second must share.
fn take_ticket() -> u32 {
    let is_final = args.phase != TOTALS_ONLY;
    let taken = atomicAdd(&slots[0], u32(is_final));
    if is_final && taken % SECOND_BANK + 1u == tile_count() {
        atomicStore(&slots[0], ~taken & SECOND_BANK);
    }
    return taken;
}

// Tiles go out in the order in which workgroups start, so only running ones can be late. Where that
// is the order of the grid, nothing waits for the ticket. Only speed depends on it.
//
// Gives NONE to a spare workgroup. A barrier must come before any use of the slots.
fn claim_tile(group: u32) -> u32 {
    prepare_to_agree();
    if group >= tile_count() {
        return NONE;
    }
    // The last thread is the last to need its input.
    if thread == THREADS - 1u {
        ticket = 0u;
        if tile_count() > 1u && (is_persistent() || !STARTS_IN_ORDER) {
            ticket = take_ticket();
        }
    }
    var tile = group;
    if !STARTS_IN_ORDER {
        tile = workgroupUniformLoad(&ticket) % SECOND_BANK;
    }
    // Backwards, to leave the first tiles in the cache for the second dispatch.
    return select(tile, tile_count() - 1u - group, args.phase == TOTALS_ONLY);
}

// This tile's share of the bank that the next execution will use.
fn clear_next_bank(tile: u32) {
    let stale = select(0u, args.persistent_slots, tile_count() > 1u);
    @rolled for (var slot = tile * THREADS + thread; slot < stale; slot += tile_count() * THREADS) {
        @unroll for (var piece = 0u; piece < SLOT_WORDS; piece++) {
            atomicStore(&slots[slot_in_bank(slot, ~ticket) + piece], 0u);
        }
    }
}
