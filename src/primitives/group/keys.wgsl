// Gives each element its number: its key or, for a stray, the number of groups. Other work can go
// on between `request` and `number_at`, while the load is in flight.
import plan::{BY_FUNCTION, IN_BITS, SIGNED};
import kernel::basics::{NONE, second_extent as groups};
import elements::array(view = plan::input, BITS = IN_BITS) as input;

// The caller's elements may be large, so only their keys are held.
@if(BY_FUNCTION) alias Requested = u32;
@else alias Requested = input::Element;

fn request(index: u32) -> Requested {
    @if(BY_FUNCTION) return user::key(
        user::In_unpack(input::load(index)), args.first_index + index);
    @else return input::request(index);
}

fn number_at(requested: Requested, index: u32) -> u32 {
    @if(BY_FUNCTION) let key = requested;
    @elif(IN_BITS == 64u) let key = select(NONE, requested[0], requested[1] == 0u);
    @else let key = input::pick(requested, index)[0];
    let is_negative = SIGNED && IN_BITS < 64u && (key >> (min(IN_BITS, 32u) - 1u)) != 0u;
    return select(min(key, groups()), groups(), is_negative);
}
