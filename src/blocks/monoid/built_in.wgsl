// A built-in monoid, with the names that a caller's own would have. Once composed, it takes the
// same path as theirs.
import plan::{
    HAS_TWO_WORDS, IS_AND, IS_EXTREME, IS_FLOAT, IS_HALF, IS_INDEXED, IS_MUL, IS_OR, IS_SCALED,
    IS_XOR, SEEKS_MAXIMUM,
};
@if(IS_FLOAT && HAS_TWO_WORDS) import monoid::float64 as number;
@elif(IS_FLOAT) import monoid::float32 as number;
@elif(HAS_TWO_WORDS) import monoid::int64 as number;
@else import monoid::int32 as number;
import number::Number;
@if(IS_EXTREME) import monoid::extreme(number, SEEKS_MAXIMUM) as extreme;
@if(IS_SCALED) import monoid::scaled(number) as product;

@if(IS_HALF) import elements::halves::{narrow, widen};
@if(!IS_HALF) fn widen(stored: Number) -> Number { return stored; }
@if(!IS_HALF) fn narrow(value: Number) -> Number { return value; }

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
    @if(IS_INDEXED) return extreme::indexed_winner(left, right);
    @elif(IS_SCALED) return product::combine(left, right);
    @elif(IS_EXTREME) return extreme::winner(left, right);
    @elif(IS_MUL) return number::multiply(left, right);
    @elif(IS_AND) return left & right;
    @elif(IS_OR) return left | right;
    @elif(IS_XOR) return left ^ right;
    @else return number::add(left, right);
}

fn lift(stored: Number, index: u32) -> T {
    @if(IS_INDEXED) return T(widen(stored), index);
    @elif(IS_SCALED) return product::scaled(widen(stored));
    @else return widen(stored);
}

@if(!IS_INDEXED) fn finish(value: T, index: u32) -> Number {
    @if(IS_SCALED) return narrow(product::unscaled(value));
    @else return narrow(value);
}

// `initial` and `total` hold a product as a plain float. See monoid::ends.
@if(IS_SCALED) fn from_stored(stored: Number) -> T { return product::scaled(stored); }
@if(IS_SCALED) fn to_stored(value: T) -> Number { return product::unscaled(value); }
