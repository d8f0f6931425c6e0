// A view is how a kernel sees one of the job's arrays. This one has words, or pairs of them, that
// start anywhere in the binding `data`. `start()` says where, and gives NONE for an array left out.
// Narrow elements begin `lead_bytes()` into the first word.
param data, start, lead_bytes, Element;

import kernel::basics::NONE;

const IS_WIDE = false;
const IS_ABSENT = false;
const IS_PACKED = false;

fn is_bound() -> bool { return start() != NONE; }
fn word_count() -> u32 { return arrayLength(&data) - start(); }
fn load(index: u32) -> Element { return data[start() + index]; }
fn store(index: u32, value: Element) { data[start() + index] = value; }
