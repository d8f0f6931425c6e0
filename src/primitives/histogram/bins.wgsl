// Finds the bins of ITEMS consecutive elements. One that is outside gets the bin `args.bins`.
param ITEMS;

import plan::{BY_EDGES, BY_FUNCTION, IN_BITS};
@if(BY_EDGES) import histogram::edges::{Sought, as_key, begin_search, is_past, widest};
@if(BY_EDGES) import bisect::bisect(Sought, passes = is_past, WAYS = 2u)::{narrow, remaining};
@elif(!BY_FUNCTION) import elements::number(
    BITS = IN_BITS, IS_SIGNED = plan::SIGNED, INFINITY = 0u)::widen;

const WORDS = (IN_BITS + 31u) / 32u;

// To naga, arrays of two aliases differ even if those are of one type. So the element has none.
alias Elements = array<array<u32, WORDS>, ITEMS>;

// The items search together, so that their loads overlap.
fn search_edges(given: Elements) -> array<u32, ITEMS> {
    var elements = given;
    var sought: array<Sought, ITEMS>;
    var bins: array<u32, ITEMS>;
    var is_open = false;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        sought[item] = begin_search(as_key(elements[item]));
        bins[item] = sought[item].first;
        is_open |= sought[item].first != sought[item].last;
    }
    if is_open {
        @rolled for (var left = widest(); left > 1u; left = remaining(left)) {
            @unroll for (var item = 0u; item < ITEMS; item++) {
                bins[item] = narrow(sought[item], bins[item], left);
            }
        }
    }
    return bins;
}

// A negative number comes out above every bin.
fn bin_number(element: array<u32, WORDS>, index: u32) -> u32 {
    @if(BY_FUNCTION) return user::bin(user::In_unpack(element), args.first_index + index);
    @elif(IN_BITS == 64u) return select(args.bins, element[0], element[1] == 0u);
    @else return widen(element[0]);
}

fn find_bins(given: Elements, first: u32) -> array<u32, ITEMS> {
    @if(BY_EDGES) return search_edges(given);
    @else {
        var elements = given;
        var bins: array<u32, ITEMS>;
        @unroll for (var item = 0u; item < ITEMS; item++) {
            bins[item] = min(bin_number(elements[item], first + item), args.bins);
        }
        return bins;
    }
}
