// A kernel::view of words whose bytes different threads may store to at once.
param data, start, lead_bytes;

import kernel::basics::NONE;

const IS_WIDE = false;
const IS_ABSENT = false;
const IS_PACKED = true;

fn is_bound() -> bool { return start() != NONE; }
fn load(word: u32) -> u32 { return atomicLoad(&data[start() + word]); }
fn store(word: u32, value: u32) { store_word(word, value); }
fn store_word(word: u32, value: u32) { atomicStore(&data[start() + word], value); }
fn add(word: u32, value: u32) { atomicAdd(&data[start() + word], value); }

// Stores only the bits of `mask`.
fn merge(word: u32, value: u32, mask: u32) {
    atomicAnd(&data[start() + word], ~mask);
    atomicOr(&data[start() + word], value & mask);
}
