// Moves values that are too wide, or too narrow, to travel with their keys. The sort has left in
// `order` where each comes from. A value is `args.parts` elements of BITS bits. With no `order` it
// copies, which a sort in place needs first.
import plan::{BITS, ITEMS, order};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import elements::array(view = plan::value_source, BITS) as source;
import elements::array(view = plan::value_destination, BITS) as destination;
import elements::span(view = plan::value_destination, BITS, word_at)::store_span;

var<private> first_part: u32;

fn word_at(nth: u32) -> u32 {
    let part = first_part + nth;
    var value = part / args.parts;
    if order::is_bound() {
        value = min(order::load(value), element_count() - 1u);
    }
    return source::load(value * args.parts + part % args.parts)[0];
}

fn work(group: u32) {
    if group >= divide_up(element_count(), args.values) {
        return;
    }
    let first = group * args.values;
    first_part = first * args.parts;
    let parts = min(element_count() - first, args.values) * args.parts;
    if BITS < 32u || !order::is_bound() {
        store_span(first_part, parts);
        return;
    }
    // All loads of a kind are in flight together.
    var words: array<u32, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let part = first_part + min(k * THREADS + thread, parts - 1u);
        let value = min(order::load(part / args.parts), element_count() - 1u);
        words[k] = value * args.parts + part % args.parts;
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        words[k] = source::load(words[k])[0];
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if k * THREADS + thread < parts {
            destination::store(first_part + k * THREADS + thread, destination::Element(words[k]));
        }
    }
}
