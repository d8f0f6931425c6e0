// Where workgroups leave values for each other: `slots`, which start as zeros.
//
// Relaxed atomics order nothing between addresses, so every word of a value carries its own flag
// beside 31 bits, and further words gather the bits that the flags displace. A slot is written
// once, so a value whose words all have their flags is whole.
param monoid;

import plan::{HEADER_WORDS, PERSISTENT_STRIDE, POLLS, SLOT_STRIDE, slots};
import kernel::basics::thread;
import monoid::{T, T_WORDS, T_pack, T_unpack};

const FILLED = 0x80000000u;
const SLOT_WORDS = T_WORDS + (T_WORDS + 30u) / 31u;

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
    if thread != 0u {
        return;
    }
    var words = T_pack(value);
    var pieces: array<u32, SLOT_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        pieces[word] = words[word];
        pieces[T_WORDS + word / 31u] |= (words[word] >> 31u) << (word % 31u);
    }
    let start = slot_in_bank(slot, ticket);
    @unroll for (var piece = 0u; piece < SLOT_WORDS; piece++) {
        atomicStore(&slots[start + piece], pieces[piece] | FILLED);
    }
}

// Gives up after POLLS tries.
fn poll(slot: u32, value: ptr<function, T>) -> bool {
    var pieces: array<u32, SLOT_WORDS>;
    let start = slot_in_bank(slot, ticket);
    var flags = 0u;
    @rolled for (var tries = 0u; tries < POLLS && flags == 0u; tries++) {
        flags = FILLED;
        @unroll for (var piece = 0u; piece < SLOT_WORDS; piece++) {
            pieces[piece] = atomicLoad(&slots[start + piece]);
            flags &= pieces[piece];
        }
    }
    var words: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        let top_bit = (pieces[T_WORDS + word / 31u] >> (word % 31u)) << 31u;
        words[word] = (pieces[word] & ~FILLED) | top_bit;
    }
    *value = T_unpack(words);
    return flags != 0u;
}
