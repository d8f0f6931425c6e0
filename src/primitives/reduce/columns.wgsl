// One thread's fold of any line, an element at a time, or of the results of the line's parts.
import plan::{DEPTH, partials};
import kernel::basics::divide_up;
import user::{T, T_WORDS, T_unpack};
import elements::array(view = partials, BITS = 32u * T_WORDS) as stored;
import lines::shape::{axis_length, inner, line_start};
import lines::seats::strips;
import lines::arrays::{Requested, lifted, request};
import reduce::share::{Share, share_of};
import reduce::tally::Tally;
import reduce::terms(Requested, request = request_element, item = element, WIDTH = 1u, DEPTH)
    as elements;
import reduce::terms(
    Requested = stored::Element, request = request_partial, item = partial, WIDTH = 1u, DEPTH = FEW
) as results;

const FEW = min(DEPTH, 4u);

// Of the line that begins at the index `start`.
fn request_element(start: u32, position: u32) -> Requested {
    return request(start + position * inner());
}

fn element(requested: Requested, nth: u32, start: u32, position: u32) -> T {
    return lifted(requested, start + position * inner(), position);
}

fn request_partial(start: u32, part: u32) -> stored::Element { return stored::load(start + part); }
fn partial(words: stored::Element, nth: u32, start: u32, part: u32) -> T { return T_unpack(words); }

// Of the `span` positions from `first` on.
fn fold_strip(line: u32, first: u32, span: u32, strip: u32) -> Tally {
    let share = share_of(Share(first, 1u, span), strip, strips());
    return elements::fold_terms(line_start(line), share);
}

fn fold_parts(line: u32, length: u32, strip: u32) -> Tally {
    let parts = Share(0u, 1u, divide_up(length, args.part_length));
    return results::fold_terms(line * divide_up(axis_length(), args.part_length),
                               share_of(parts, strip, strips()));
}
