// Values that workgroups leave for each other in `slots`, which start as zeros.
//
// Relaxed atomics order nothing between addresses, so every word of a value carries its own flag
// beside 31 bits, and further words gather the bits that the flags displace. A slot only ever gets
// one value, so a value whose words all have their flags is whole.
param monoid;

import plan::slots;
import monoid::{T, T_WORDS, T_pack, T_unpack};

const FILLED = 0x80000000u;
const SLOT_WORDS = T_WORDS + (T_WORDS + 30u) / 31u;

fn write_flagged(start: u32, value: T) {
    var words = T_pack(value);
    var pieces: array<u32, SLOT_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        pieces[word] = words[word];
        pieces[T_WORDS + word / 31u] |= (words[word] >> 31u) << (word % 31u);
    }
    @unroll for (var piece = 0u; piece < SLOT_WORDS; piece++) {
        atomicStore(&slots[start + piece], pieces[piece] | FILLED);
    }
}

// Gives up after `polls` tries.
fn read_flagged(start: u32, polls: u32, value: ptr<function, T>) -> bool {
    var pieces: array<u32, SLOT_WORDS>;
    var flags = 0u;
    @rolled for (var tries = 0u; tries < polls && flags == 0u; tries++) {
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
