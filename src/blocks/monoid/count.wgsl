// Sums of u32, for kernels that count things. Every monoid that a block takes has these names.
alias T = u32;
const T_WORDS = 1u;

fn identity() -> T { return 0u; }
fn combine(left: T, right: T) -> T { return left + right; }
fn T_pack(value: T) -> array<u32, T_WORDS> { return array<u32, T_WORDS>(value); }
fn T_unpack(words: array<u32, T_WORDS>) -> T { return words[0]; }
