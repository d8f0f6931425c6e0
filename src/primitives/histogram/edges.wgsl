// The edges of the bins, as sortable bits. Those of even bins come from the planner, after a guide.
import plan::{IS_EVEN, KEY_BITS, edges};
import sortable::sortable::{is_below, is_nan, sortable};
import elements::array(view = edges, BITS = KEY_BITS) as table;
@if(IS_EVEN) import histogram::guess;

// Of the first edge and the last.
var<private> least: vec2u;
var<private> greatest: vec2u;

fn as_key(element: table::Element) -> vec2u {
    return vec2u(element[0], element[table::WORDS - 1u]);
}

fn edge(index: u32) -> vec2u {
    @if(IS_EVEN) return as_key(table::load(guess::GUIDE_BITS / KEY_BITS + index));
    @else return as_key(table::load(index));
}

fn last_bin() -> u32 {
    @if(IS_EVEN) return guess::guide.last_bin;
    @else return args.bins - 1u;
}

// The most bins in a bracket.
fn widest() -> u32 {
    @if(IS_EVEN) return guess::widest();
    @else return args.bins;
}

fn prepare() {
    @if(IS_EVEN) guess::read_guide(edge(0u));
    least = sortable(edge(0u));
    greatest = sortable(edge(last_bin() + 1u));
}

// A NaN is outside even beside a NaN edge.
fn is_outside(key: vec2u) -> bool {
    let bits = sortable(key);
    return is_below(bits, least) | is_below(greatest, bits) | (!IS_EVEN & is_nan(key));
}

// A key's sortable bits, and the bins from `first` to `last` that it may still have.
struct Sought {
    bits: vec2u,
    first: u32,
    last: u32,
}

// A key that is outside is left with `args.bins` alone.
fn begin_search(key: vec2u) -> Sought {
    @if(IS_EVEN) let bins = guess::bracket(key);
    @else let bins = vec2u(0u, last_bin());
    let ends = select(bins, vec2u(args.bins), is_outside(key));
    return Sought(sortable(key), ends.x, ends.y);
}

// Whether the key lies past this bin. Keys that need no edge all load the first, which is cached.
fn is_past(sought: Sought, bin: u32) -> bool {
    let may_be = bin < sought.last;
    return may_be & !is_below(sought.bits, sortable(edge(select(0u, bin + 1u, may_be))));
}
