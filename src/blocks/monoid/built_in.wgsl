// A built-in monoid, with the names that a caller's own would have. Once composed, it takes the
// same path as theirs.
import plan::{
    BARE_INDICES, HAS_TWO_WORDS, HIGHER_WINS, IS_AND, IS_EXTREME, IS_FLOAT, IS_INDEXED, IS_MUL,
    IS_OR, IS_SCALED, IS_XOR, SATURATES, SEEKS_MAXIMUM, arithmetic, input, output,
};
@if(IS_FLOAT && HAS_TWO_WORDS) import monoid::float64 as number;
@elif(IS_FLOAT) import monoid::float32 as number;
@elif(HAS_TWO_WORDS) import monoid::int64 as number;
@else import monoid::int32 as number;
import number::Number;
@if(IS_EXTREME) import monoid::extreme(number, SEEKS_MAXIMUM) as extreme;
@if(IS_SCALED) import monoid::scaled(number) as product;

// A min or a max saturates, so that a narrower output keeps its order and has its own identity.
import elements::convert(source = input, result = arithmetic, SATURATES = false) as from_input;
import elements::convert(source = arithmetic, result = output, SATURATES) as to_output;

@if(IS_INDEXED) alias T = extreme::Indexed;
@elif(IS_SCALED) alias T = product::T;
@else alias T = Number;

fn identity() -> T {
    @if(IS_INDEXED) return extreme::no_element();
    @elif(IS_SCALED) return product::identity();
    @elif(IS_EXTREME) return extreme::NEUTRAL;
    @elif(IS_MUL) return number::ONE;
    @elif(IS_AND) return ~Number();
    @else return Number();
}

fn combine(left: T, right: T) -> T {
    @if(IS_INDEXED) return extreme::indexed_winner(left, right, HIGHER_WINS);
    @elif(IS_SCALED) return product::combine(left, right);
    @elif(IS_EXTREME) return extreme::winner(left, right);
    @elif(IS_MUL) return number::multiply(left, right);
    @elif(IS_AND) return left & right;
    @elif(IS_OR) return left | right;
    @elif(IS_XOR) return left ^ right;
    @else return number::add(left, right);
}

fn lift(element: input::Bits, index: u32) -> T {
    @if(IS_INDEXED) return T(from_input::convert(element), index);
    @elif(IS_SCALED) return product::scaled(from_input::convert(element));
    @else return from_input::convert(element);
}

@if(BARE_INDICES) fn finish(value: T, index: u32) -> u32 { return value.index; }
@elif(!IS_INDEXED) fn finish(value: T, index: u32) -> output::Bits {
    @if(IS_SCALED) return to_output::convert(product::unscaled(value));
    @else return to_output::convert(value);
}

// These two are for reduce::tally.
fn key_of(value: T) -> u32 {
    @if(IS_INDEXED) return extreme::key_of(value.value);
    @else return extreme::key_of(value);
}

fn outranks(later_key: u32, earlier_key: u32) -> bool {
    return select((later_key > earlier_key), (later_key >= earlier_key), HIGHER_WINS);
}

// `initial` and `total` hold a product as a plain float. See monoid::ends.
const STORED_WORDS = select(1u, 2u, HAS_TWO_WORDS);

@if(IS_SCALED) fn from_stored(words: array<u32, STORED_WORDS>) -> T {
    @if(HAS_TWO_WORDS) return product::scaled(vec2u(words[0], words[1]));
    @else return product::scaled(words[0]);
}

@if(IS_SCALED) fn to_stored(value: T) -> array<u32, STORED_WORDS> {
    let float = product::unscaled(value);
    @if(HAS_TWO_WORDS) return array<u32, STORED_WORDS>(float.x, float.y);
    @else return array<u32, STORED_WORDS>(float);
}
