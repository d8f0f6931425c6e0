// The elements of `in`, which go with the events, on their way into `values`.
import plan::{BACKWARDS, GATHERS, IN_BITS};
import kernel::basics::{element_count, thread};
import user::{T, combine, identity};
import tile::tile::{ITEMS, TILE, strip_start};
import tree::spans::along_walk;
import tree::strips::{choose, has, in_stream, items_in, Strip, values};
@if(GATHERS && plan::IN_QUADS) import elements::quads(data = plan::input, WORDS = user::In_WORDS)
    as input;
@elif(GATHERS) import elements::array(view = plan::input, BITS = IN_BITS) as input;
@else import tile::reader(view = plan::input, BITS = IN_BITS) as input;

// If GATHERS, each thread loads the payloads that it wants, with no barrier. In place of the others
// it loads the tile's first, so that no branch keeps the loads from being in flight together.
// Otherwise the whole tile goes through the stage, which must be free by `lift_payloads`.
var<private> gathered: array<array<u32, user::In_WORDS>, ITEMS>;

// Without the branch, NVIDIA's compiler would put off each load until its value is used.
fn load_payloads(tile: u32, wanted: u32) {
    @if(GATHERS) if wanted != 0u {
        @unroll for (var item = 0u; item < ITEMS; item++) {
            let offset = select(0u, thread * ITEMS + item, has(wanted, along_walk(item, ITEMS)));
            gathered[item] = input::load(in_stream(tile) * TILE + offset);
        }
    }
    @if(!GATHERS) if element_count() > 0u {
        input::request(in_stream(tile), element_count());
    }
}

fn payload(item: u32) -> user::In {
    @if(GATHERS) return user::In_unpack(gathered[item]);
    @else return user::In_unpack(input::item(item));
}

// The steps that have a payload: neither closes nor those past the count.
fn payloads_of(tile: u32, own: Strip) -> u32 {
    let items = min(items_in(tile), ITEMS);
    let counted = insertBits(0u, ~0u, select(0u, ITEMS - items, BACKWARDS), items);
    return counted & ~select(own.pops, own.pushes, BACKWARDS);
}

// Follows `load_payloads`. The steps that are not wanted get the identity.
fn lift_payloads(tile: u32, wanted: u32) {
    @if(!GATHERS) input::receive(in_stream(tile), element_count());
    let first_index = args.first_index + strip_start(in_stream(tile));
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let step = along_walk(item, ITEMS);
        values[step] = identity();
        if has(wanted, step) {
            values[step] = user::lift(payload(item), first_index + item);
        }
    }
    values[ITEMS] = identity();
}

// Gives each of these survivors its value within the strip (see tree::nodes), and returns the fold
// of all that counts: the survivors when scanning down, and every payload when folding up.
fn fold_to_survivors(survivors: u32) -> T {
    var folded = identity();
    @unroll for (var item = 0u; item < ITEMS; item++) {
        let step = along_walk(item, ITEMS);
        folded = choose(folded, combine(folded, values[step]), BACKWARDS || has(survivors, step));
        values[step] = choose(values[step], folded, has(survivors, step));
    }
    return folded;
}
