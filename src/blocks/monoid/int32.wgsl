// u32 and i32. They wrap alike, and differ only in order: SIGN is the sign bit, or 0.
//
// Each of int32, int64, float32 and float64 gives the operators one kind of Number, held as bits.
import plan::SIGN;

alias Number = u32;

const ONE = 1u;
const LOWEST = SIGN;
const HIGHEST = ~SIGN;

fn add(left: Number, right: Number) -> Number { return left + right; }
fn multiply(left: Number, right: Number) -> Number { return left * right; }

// Compilers know min and max when they see `less`, and not when they see keys.
const COMPARES_KEYS = false;

fn key(number: Number, is_rising: bool) -> u32 { return number ^ select(~SIGN, SIGN, is_rising); }
fn less(left: Number, right: Number) -> bool { return (left ^ SIGN) < (right ^ SIGN); }
fn is_nan(number: Number) -> bool { return false; }
