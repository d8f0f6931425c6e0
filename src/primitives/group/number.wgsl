// Gives each element the u32 that it is sorted by: its key, or the number of groups for a stray.
import plan::{BY_FUNCTION, IN_BITS, ITEMS, SIGNED, numbers};
import kernel::basics::{NONE, THREADS, divide_up, element_count, second_extent, thread};
import elements::array(view = plan::input, BITS = IN_BITS) as input;

fn key_of(element: input::Element, index: u32) -> u32 {
    @if(BY_FUNCTION) return user::key(user::In_unpack(element), args.first_index + index);
    @elif(IN_BITS == 64u) return select(NONE, element[0], element[1] == 0u);
    @else return select(element[0], NONE, SIGNED && element[0] >> (IN_BITS - 1u) != 0u);
}

fn work(group: u32) {
    let count = element_count();
    if group >= divide_up(count, THREADS * ITEMS) {
        return;
    }
    let first = group * THREADS * ITEMS + thread;
    var requested: array<input::Element, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        requested[k] = input::request(min(first + k * THREADS, count - 1u));
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let index = first + k * THREADS;
        if index < count {
            let key = key_of(input::pick(requested[k], index), index);
            numbers::store(index, min(key, second_extent()));
        }
    }
}
