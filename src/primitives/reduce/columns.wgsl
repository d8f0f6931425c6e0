// One thread's fold of any line, an element at a time, or of the results of the line's parts.
import plan::{DEPTH, partials};
import kernel::basics::divide_up;
import user::{T, T_WORDS, T_unpack};
import lines::shape::{axis_length, line_start};
import lines::arrays::Requested;
import reduce::share::{element, request_element, share_of};
import reduce::terms(Requested, request = request_element, term = element, DEPTH) as elements;
import reduce::terms(Requested = Words, request = request_partial, term = partial, DEPTH = FEW)
    as results;

alias Words = array<u32, T_WORDS>;
const FEW = min(DEPTH, 4u);

fn request_partial(start: u32, part: u32) -> Words {
    var words: Words;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = partials::load((start + part) * T_WORDS + word);
    }
    return words;
}

fn partial(words: Words, start: u32, part: u32) -> T { return T_unpack(words); }

// The line has the `terms` positions from `first` on.
fn fold_strip(line: u32, first: u32, terms: u32, strip: u32) -> T {
    return elements::fold_terms(line_start(line), share_of(first, terms, strip));
}

fn fold_parts(line: u32, terms: u32, strip: u32) -> T {
    return results::fold_terms(line * divide_up(axis_length(), args.part_length),
                               share_of(0u, divide_up(terms, args.part_length), strip));
}
