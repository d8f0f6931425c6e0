// A workgroup's share of a reduce whose tallies may be joined in any order. Nothing needs staging:
// each thread folds the groups of 16 bytes that it loads. Elements have up to two words.
import plan::IN_BITS;
import kernel::basics::{THREADS, element_count, thread};
import user::T;
import tile::tile::{ITEMS, TILE};
import elements::array(view = plan::input, BITS = IN_BITS) as input;
import elements::groups(view = plan::input, BITS = IN_BITS) as groups;
import groups::GROUP;
import reduce::share::{Share, share_of};
import reduce::tally::{Tally, join};
import reduce::terms(Requested = Group, request = request_group, item, WIDTH = GROUP, DEPTH)
    as body;
import reduce::terms(
    Requested = input::Element, request = request_element, item = element, WIDTH = 1u, DEPTH = 1u
) as rest;

alias Group = vec4u;
const DEPTH = ITEMS / GROUP;

fn request_element(line: u32, index: u32) -> input::Element { return input::load(index); }
fn request_group(line: u32, index: u32) -> Group { return groups::load(index / GROUP); }

fn element(words: input::Element, nth: u32, line: u32, index: u32) -> T {
    return user::lift(user::In_unpack(words), args.first_index + index + nth);
}

fn item(group: Group, nth: u32, line: u32, index: u32) -> T {
    return element(groups::item(group, nth), nth, line, index);
}

fn fold_tiles(first_tile: u32, last_tile: u32) -> Tally {
    let first = first_tile * TILE;
    let end = last_tile * TILE + min(element_count() - last_tile * TILE, TILE);
    let ragged = max(groups::whole_groups(end) * GROUP, first);
    let middle = share_of(Share(first, GROUP, ragged - first), thread, THREADS);
    let tail = share_of(Share(ragged, 1u, end - ragged), thread, THREADS);
    return join(body::fold_terms(0u, middle), rest::fold_terms(0u, tail));
}
