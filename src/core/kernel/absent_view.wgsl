// The view of an array that the job does without: `in` where `lift` needs only the index, and `out`
// where `finish` gives nothing. It takes no binding. Blocks that would spend barriers on it test
// IS_ABSENT, and all other work on it is left to the compiler to remove.

const IS_WIDE = false;
const IS_PACKED = false;
const IS_ABSENT = true;

fn is_bound() -> bool { return false; }
fn word_count() -> u32 { return 0u; }
fn load(index: u32) -> u32 { return 0u; }
fn store(index: u32, value: u32) {}
fn lead_bytes() -> u32 { return 0u; }
fn store_word(word: u32, value: u32) {}
fn merge(word: u32, value: u32, mask: u32) {}
