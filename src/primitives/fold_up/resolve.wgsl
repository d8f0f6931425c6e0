// The last dispatch of fold up. A node that leaves its strip folds three things: the rest of that
// strip, whole strips, and last the start of the strip that holds its close, or of the stream
// beyond the tile. Nothing is ever taken away, so the monoid needs no inverse.
import kernel::basics::THREADS;
import user::{T, combine, identity};
import tile::tile::ITEMS;
import tree::spans::{own_leaf, own_place};
import tree::totals::{build_totals, set_total, total_at};
import tree::strips::{choose, has, Strip, values};
import tree::survey::{OUTSIDE, STRIP_SLOTS, Cursor, sources, Survey, survey};
import tree::entries::receive_from_strips;
import tree::outside;
import tree::payloads::{fold_to_survivors, lift_payloads, load_payloads, payloads_of};
import tree::saved::{pop, push, top};
import tree::resolve(resolve)::{store_results, work};

// Leaves in each strip's leaf the fold from its start to the start of the strip that it links to.
// For a link that is OUTSIDE, the range's first leaf wraps round to the tile's.
fn fold_to_links(strip_total: T, link: Cursor) {
    build_totals(strip_total);
    var near = identity();
    var far = identity();
    var first = THREADS + link.place + 1u;
    @rolled for (var end = own_leaf() + 1u; first < end; end /= 2u) {
        if first % 2u == 1u {
            far = combine(total_at(first), far);
        }
        if end % 2u == 1u {
            near = combine(near, total_at(end - 1u));
        }
        first = (first + 1u) / 2u;
    }
    workgroupBarrier();
    set_total(own_leaf(), combine(near, far));
    workgroupBarrier();
}

// Gives each open the fold up to its close, or up to the start of the strip that holds its close.
//
// `ahead` folds from the current step to the nearest close in the strip that is still unpaired, or
// else to the start of the strip `reached`. A close that opens within the strip saves it.
fn walk_up(own: Strip, found: Survey) {
    var reached = own_place() - 1u;
    var ahead = identity();
    @unroll for (var step = 0u; step < ITEMS; step++) {
        ahead = combine(values[step], ahead);
        let holder = select(sources[step] / STRIP_SLOTS, OUTSIDE, has(found.outer, step));
        if has(found.unmatched, step) && holder != reached {
            ahead = combine(ahead, total_at(THREADS + reached));
            reached = holder;
        }
        let saves = has(own.pushes ^ own.survivors, step);
        values[step] = choose(values[step], ahead, saves | has(own.pops, step));
        ahead = combine(ahead, top(step, has(own.pops, step)));
        ahead = choose(ahead, identity(), has(own.pushes, step));
        pop(has(own.pops, step));
        push(step, saves);
    }
    workgroupBarrier();
}

fn resolve(tile: u32, own: Strip) {
    load_payloads(tile, payloads_of(tile, own));
    outside::request(tile);
    let found = survey(tile, own);
    lift_payloads(tile, payloads_of(tile, own));
    outside::offer(identity());
    fold_to_links(fold_to_survivors(own.survivors), found.link);
    walk_up(own, found);
    receive_from_strips();
    outside::deliver(tile, found, identity());
    @unroll for (var step = 0u; step < ITEMS; step++) {
        values[step] = choose(values[step], identity(), has(own.pushes, step));
    }
    store_results(tile);
}
