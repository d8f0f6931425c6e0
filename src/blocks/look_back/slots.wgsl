// Where the look-back's nodes lie in `slots`.
param monoid;

import plan::{HEADER_WORDS, PERSISTENT_STRIDE, SLOT_STRIDE};
import kernel::basics::thread;
import monoid::T;
import look_back::flagged(monoid)::{SLOT_WORDS, read_flagged, write_flagged};

// The first word of `slots` counts the tickets taken. Its top bit, and so a ticket's, is this
// execution's bank of slots. See look_back::claim.
const SECOND_BANK = 0x80000000u;
var<workgroup> ticket: u32;

fn is_persistent() -> bool { return args.persistent_slots != 0u; }

// A slot lies beside its fellow in the other bank. Only the top bit of `bank` counts.
fn slot_in_bank(slot: u32, bank: u32) -> u32 {
    let stride = select(SLOT_STRIDE, PERSISTENT_STRIDE, is_persistent());
    return HEADER_WORDS + slot * stride + bank / SECOND_BANK * SLOT_WORDS;
}

fn publish(slot: u32, value: T) {
    if thread == 0u {
        write_flagged(slot_in_bank(slot, ticket), value);
    }
}

// Gives up after `polls` tries.
fn poll(slot: u32, polls: u32, value: ptr<function, T>) -> bool {
    return read_flagged(slot_in_bank(slot, ticket), polls, value);
}
