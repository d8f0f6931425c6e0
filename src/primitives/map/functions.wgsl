// What a map does to an element, as words: `finished(lifted(words, index), index)`. That is the
// caller's WGSL, or else a conversion.
import plan::{HAS_WGSL, IN_BITS, OUT_BITS};

@if(plan::IN_PLACE) import plan::output as input;
@else import plan::input as input;

alias In = array<u32, (IN_BITS + 31u) / 32u>;
alias Out = array<u32, (OUT_BITS + 31u) / 32u>;

@if(!HAS_WGSL) import elements::number(
    BITS = IN_BITS, IS_SIGNED = plan::IN_IS_SIGNED, INFINITY = plan::IN_INFINITY) as source;
@if(!HAS_WGSL) import elements::number(
    BITS = OUT_BITS, IS_SIGNED = plan::OUT_IS_SIGNED, INFINITY = plan::OUT_INFINITY) as result;
@if(!HAS_WGSL) import elements::convert(source, result, SATURATES = false)::convert;

@if(HAS_WGSL) alias Lifted = plan::Lifted;
@else alias Lifted = source::Bits;

fn lifted(words: In, index: u32) -> Lifted {
    @if(!HAS_WGSL && IN_BITS == 64u) return vec2u(words[0], words[1]);
    @elif(!HAS_WGSL) return source::widen(words[0]);
    @elif(plan::HAS_LIFT) return user::lift(user::In_unpack(words), args.first_index + index);
    @else return user::In_unpack(words);
}

fn finished(value: Lifted, index: u32) -> Out {
    @if(!HAS_WGSL && OUT_BITS == 64u) {
        let pair = convert(value);
        return Out(pair.x, pair.y);
    }
    @elif(!HAS_WGSL) return Out(result::narrow(convert(value)));
    @elif(plan::HAS_FINISH) return user::Out_pack(user::finish(value, args.first_index + index));
    @else return user::Out_pack(value);
}
