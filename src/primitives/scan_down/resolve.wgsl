// The last dispatch of scan down and of clip boxes.
import plan::{EXCLUSIVE, initial};
import user::{T, combine, identity};
import tile::tile::ITEMS;
import tree::jumping::{Chain, carried, fold_chains};
import tree::strips::{choose, has, Strip, values};
import tree::survey::{STRIP_SLOTS, own_slot, sources, survey};
import tree::entries::receive_from_strips;
import tree::outside;
import tree::payloads::{lift_payloads, load_payloads, payloads_of};
import tree::saved::{pop, push, top};
import monoid::ends::load_initial;
import tree::resolve(resolve)::{store_results, work};

fn root_value() -> T {
    if !initial::is_bound() {
        return identity();
    }
    return load_initial(0u);
}

// Gives each step its result within the strip, as if the stack under that were empty.
fn walk_down(own: Strip) {
    @unroll for (var step = 0u; step < ITEMS; step++) {
        pop(has(own.pops, step));
        values[step] = combine(top(step, true), values[step]);
        push(step, has(own.pushes, step));
    }
}

// Puts before each result the entry that it lies on, which is the one that the next unmatched close
// pops. Returns the value in force where the strip begins.
fn add_entries(unmatched: u32, under_strip: T) -> T {
    var entry = under_strip;
    @unroll for (var back = 0u; back < ITEMS; back++) {
        let step = ITEMS - 1u - back;
        let popped = values[step];
        values[step] = choose(combine(entry, popped), entry, has(unmatched, step));
        if sources[step] != own_slot(step) {
            entry = combine(carried[sources[step] / STRIP_SLOTS], popped);
        } else if has(unmatched, step) {
            entry = popped;
        }
    }
    return entry;
}

fn make_exclusive(own: Strip, first: T) {
    var in_force = first;
    @unroll for (var step = 0u; step < ITEMS; step++) {
        let before = in_force;
        in_force = choose(in_force, values[step], has(own.pushes | own.pops, step));
        values[step] = before;
    }
}

fn resolve(tile: u32, own: Strip) {
    load_payloads(tile, payloads_of(tile, own));
    outside::request(tile);
    let found = survey(tile, own);
    lift_payloads(tile, payloads_of(tile, own));
    walk_down(own);
    outside::offer(root_value());
    receive_from_strips();
    outside::deliver(tile, found, root_value());
    workgroupBarrier();
    let under_strip = fold_chains(Chain(values[ITEMS], found.link.place)).folded;
    let first = add_entries(found.unmatched, under_strip);
    @if(EXCLUSIVE) make_exclusive(own, first);
    store_results(tile);
}
