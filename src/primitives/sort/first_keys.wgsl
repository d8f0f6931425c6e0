// The keys before any pass: those of an array, or what the caller's `key` makes of its input.
import plan::{KEY_BITS, MAKES_KEYS};

@if(MAKES_KEYS) import elements::array(view = plan::input, BITS = plan::IN_BITS) as input;
@else import sort::array(view = plan::key_source, BITS = KEY_BITS) as key_source;

fn first_key(index: u32) -> vec2u {
    @if(MAKES_KEYS) {
        let key = user::key(user::In_unpack(input::load(index)), args.first_index + index);
        @if(KEY_BITS == 64u) return key;
        @else return vec2u(bitcast<u32>(key));
    }
    @else return key_source::get(index);
}
