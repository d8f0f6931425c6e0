// Finds the bins of ITEMS consecutive elements. One that is outside gets the bin `args.bins`.
param ITEMS;

import plan::{BY_EDGES, BY_FUNCTION, IN_BITS, IS_EVEN};
@if(BY_EDGES) import sortable::sortable::{IS_FLOAT, sortable};
@if(BY_EDGES) import histogram::edges::{
    Sought, as_key, begin_search, is_outside, is_past, last_bin, widest,
};
@if(IS_EVEN) import histogram::guess::guess_bin;
@elif(BY_EDGES) import histogram::tree::{bin_at, child_towards};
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
    @unroll for (var item = 0u; item < ITEMS; item++) {
        sought[item] = begin_search(as_key(elements[item]));
        bins[item] = sought[item].first;
    }
    @rolled for (var left = widest(); left > 1u; left = remaining(left)) {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            bins[item] = narrow(sought[item], bins[item], left);
        }
    }
    return bins;
}

fn even_bins(given: Elements) -> array<u32, ITEMS> {
    var elements = given;
    var bins: array<u32, ITEMS>;
    var is_doubtful = false;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let key = as_key(elements[item]);
        let guess = guess_bin(key);
        @if(IS_FLOAT && IN_BITS <= 32u) bins[item] = min(guess.bin, args.bins);
        @else bins[item] = select(min(guess.bin, last_bin()), args.bins, is_outside(key));
        is_doubtful |= guess.is_doubtful;
    }
    if is_doubtful {
        bins = search_edges(given);
    }
    return bins;
}

fn given_bins(given: Elements) -> array<u32, ITEMS> {
    if args.tree_levels == 0u {
        return search_edges(given);
    }
    var elements = given;
    var nodes: array<u32, ITEMS>;
    @unroll for (var item = 0u; item < ITEMS; item++) {
        nodes[item] = 1u;
    }
    @rolled for (var level = 0u; level < args.tree_levels; level++) {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            nodes[item] = child_towards(sortable(as_key(elements[item])), nodes[item]);
        }
    }
    @unroll for (var item = 0u; item < ITEMS; item++) {
        nodes[item] = select(bin_at(nodes[item]), args.bins, is_outside(as_key(elements[item])));
    }
    return nodes;
}

// A negative number comes out above every bin.
fn bin_number(element: array<u32, WORDS>, index: u32) -> u32 {
    @if(BY_FUNCTION) return user::bin(user::In_unpack(element), args.first_index + index);
    @elif(IN_BITS == 64u) return select(args.bins, element[0], element[1] == 0u);
    @else return widen(element[0]);
}

fn find_bins(given: Elements, first: u32) -> array<u32, ITEMS> {
    @if(IS_EVEN) return even_bins(given);
    @elif(BY_EDGES) return given_bins(given);
    @else {
        var elements = given;
        var bins: array<u32, ITEMS>;
        @unroll for (var item = 0u; item < ITEMS; item++) {
            bins[item] = min(bin_number(elements[item], first + item), args.bins);
        }
        return bins;
    }
}
