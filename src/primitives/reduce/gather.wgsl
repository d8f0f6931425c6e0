// Gathers the shares of a short reduce in the dispatch that folds them. Workgroups publish their
// results in `slots`, and the last to start takes one with each thread. It waits for none without
// bound: what is late it folds itself.
//
// As in look_back::claim, the slots persist and have two banks. Each execution uses one and clears
// the other, and the top bit of its tickets says which.
import plan::{GATHERED, HEADER_WORDS, POLLS, SLOT_STRIDE, WITHHOLD, slots};
import kernel::basics::{NONE, element_count, thread};
import user::T;
import collectives::agree::{from_first_thread, least_of, prepare_to_agree};
import look_back::flagged(monoid = user)::{SLOT_WORDS, read_flagged, write_flagged};

const SECOND_BANK = 0x80000000u;

var<private> ticket: u32;
var<private> is_held: bool;
var<private> held: T; // This thread's share.

fn slot_of(share: u32, bank: u32) -> u32 {
    return HEADER_WORDS + share * SLOT_STRIDE + bank / SECOND_BANK * SLOT_WORDS;
}

// Call before the fold, which hides the wait.
fn take_ticket() {
    prepare_to_agree();
    if thread == 0u {
        ticket = atomicAdd(&slots[0], 1u);
    }
}

// Publishes the workgroup's own share. True in the one that gathers.
fn hand_in(share: u32, shares: u32, folded: T) -> bool {
    let is_withheld = WITHHOLD != 0u && (share + element_count()) % max(WITHHOLD, 1u) == 0u;
    if thread == 0u && !is_withheld {
        write_flagged(slot_of(share, ticket), folded);
    }
    let agreed = from_first_thread(vec2u(ticket)).x;
    if agreed % SECOND_BANK + 1u != shares {
        return false;
    }
    ticket = agreed;
    is_held = thread >= shares;
    if thread == 0u {
        atomicStore(&slots[0], ~ticket & SECOND_BANK);
    }
    if thread < GATHERED {
        @unroll for (var word = 0u; word < SLOT_WORDS; word++) {
            atomicStore(&slots[slot_of(thread, ~ticket) + word], 0u);
        }
    }
    return true;
}

// Takes a share that this workgroup has folded, and looks for the others. Gives one that is late,
// or NONE once every thread's is `held`.
fn gather(share: u32, folded: T) -> u32 {
    if thread == share {
        held = folded;
        is_held = true;
    }
    if !is_held {
        var found: T;
        is_held = read_flagged(slot_of(thread, ticket), POLLS, &found);
        held = found;
    }
    return least_of(select(thread, NONE, is_held));
}
