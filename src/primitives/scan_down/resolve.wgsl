// The last dispatch of scan down and of clip boxes.
import plan::{EXCLUSIVE, THREAD_BITS, initial};
import user::{T, combine, identity};
import tile::tile::ITEMS;
import tile::stage_words::{cell_load, cell_store, flat_cell};
import tree::spans::own_place;
import tree::strips::{choose, has, Strip, values};
import tree::survey::{OUTSIDE, STRIP_SLOTS, carried, Cursor, own_slot, sources, survey};
import tree::entries(receive)::{receive_from_outside, receive_from_strips};
import tree::payloads::{fold_to_survivors, lift_payloads, load_payloads, payloads_of};
import tree::saved::{restore, save};
import monoid::ends::load_initial;
import tree::resolve(resolve)::{store_results, work};

fn root_value() -> T {
    if !initial::is_bound() {
        return identity();
    }
    return load_initial(0u);
}

// A close has no payload, so its register takes the entry that it pops.
fn receive(step: u32, value: T, is_meant: bool) {
    values[step] = choose(values[step], value, is_meant);
}

// The links make a forest of the strips. Pointer jumping (Wyllie, 1979) gives each the fold of the
// stack under its survivors, which it also leaves in `carried`.
fn fold_under_strip(link: Cursor) -> T {
    var folded = values[ITEMS];
    var ancestor = link.place;
    @rolled for (var jump = 0u;; jump++) {
        carried[own_place()] = folded;
        cell_store(flat_cell(own_place()), ancestor);
        workgroupBarrier();
        if jump == THREAD_BITS {
            break;
        }
        if ancestor != OUTSIDE {
            folded = combine(carried[ancestor], folded);
            ancestor = cell_load(flat_cell(ancestor));
        }
        workgroupBarrier();
    }
    return folded;
}

// Gives each unmatched close the value in force after it, which is that of the entry that the next
// one pops. Returns the value in force where the strip begins.
fn settle_closes(unmatched: u32, under_strip: T) -> T {
    var after = under_strip;
    @unroll for (var back = 0u; back < ITEMS; back++) {
        let step = ITEMS - 1u - back;
        let context = carried[sources[step] / STRIP_SLOTS];
        let is_inner = sources[step] != own_slot(step);
        let popped = choose(values[step], combine(context, values[step]), is_inner);
        values[step] = choose(values[step], after, has(unmatched, step));
        after = choose(after, popped, has(unmatched, step));
    }
    return after;
}

// An open that closes within the strip saves the value in force, for its close to restore.
fn walk_down(own: Strip, unmatched: u32, under_strip: T) {
    var in_force = settle_closes(unmatched, under_strip);
    @unroll for (var step = 0u; step < ITEMS; step++) {
        let before = in_force;
        var result = combine(choose(in_force, under_strip, has(own.survivors, step)), values[step]);
        result = choose(result, values[step], has(unmatched, step));
        let pairs_up = has(own.pops ^ unmatched, step);
        result = choose(result, restore(step, pairs_up), pairs_up);
        save(step, in_force, has(own.pushes ^ own.survivors, step));
        in_force = choose(in_force, result, has(own.pushes | own.pops, step));
        values[step] = choose(result, before, EXCLUSIVE);
    }
}

fn resolve(tile: u32, own: Strip) {
    let root = root_value();
    load_payloads(tile, payloads_of(tile, own));
    let found = survey(tile, own);
    lift_payloads(tile, payloads_of(tile, own));
    fold_to_survivors(own.survivors);
    receive_from_outside(tile, found, root, root);
    receive_from_strips();
    walk_down(own, found.unmatched, fold_under_strip(found.link));
    store_results(tile);
}
