// The last dispatch of fold up. A node that leaves its strip folds three things: the rest of that
// strip, whole strips, and last the start of the strip that holds its close, or of the stream
// beyond the tile. Nothing is ever taken away, so the monoid needs no inverse.
import kernel::basics::{THREADS, thread};
import user::{T, T_WORDS, combine, identity, T_pack, T_unpack};
import tile::tile::ITEMS;
import tile::stage_words::{cell_load, cell_store, flat_cell};
import tree::spans::{along_walk, own_place};
import tree::strips::{choose, has, Strip, values};
import tree::survey::{OUTSIDE, STRIP_SLOTS, Cursor, sources, Survey, survey};
import tree::entries(receive)::{receive_from_outside, receive_from_strips};
import tree::payloads::{fold_to_survivors, lift_payloads, load_payloads, payloads_of};
import tree::saved::{restore, save};
import tree::resolve(resolve)::{store_results, work};

// Between the survey and the exchange, the stage holds a binary tree of values, by thread.
fn fork_value(fork: u32) -> T {
    var words: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = cell_load(flat_cell(2u * word * THREADS + fork));
    }
    return T_unpack(words);
}

fn set_fork(fork: u32, value: T) {
    var words = T_pack(value);
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        cell_store(flat_cell(2u * word * THREADS + fork), words[word]);
    }
}

// OUTSIDE comes out one past the last leaf.
fn leaf_of(place: u32) -> u32 { return THREADS + along_walk(place, THREADS); }

// Leaves in each strip's leaf the fold from its start to the start of the strip that it links to.
fn fold_to_links(strip_total: T, link: Cursor) {
    var first = leaf_of(own_place());
    set_fork(first, strip_total);
    workgroupBarrier();
    @rolled for (var width = THREADS / 2u; width > 0u; width /= 2u) {
        if thread < width {
            let fork = width + thread;
            set_fork(fork, combine(fork_value(2u * fork), fork_value(2u * fork + 1u)));
        }
        workgroupBarrier();
    }

    var left = identity();
    var right = identity();
    @rolled for (var end = leaf_of(link.place); first < end; end /= 2u) {
        if first % 2u == 1u {
            left = combine(left, fork_value(first));
        }
        if end % 2u == 1u {
            right = combine(fork_value(end - 1u), right);
        }
        first = (first + 1u) / 2u;
    }
    workgroupBarrier();
    set_fork(leaf_of(own_place()), combine(left, right));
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
        save(step, ahead, has(own.pushes ^ own.survivors, step));
        ahead = choose(combine(values[step], ahead), identity(), has(own.pushes, step));

        let holder = select(sources[step] / STRIP_SLOTS, OUTSIDE, has(found.outer, step));
        if has(found.unmatched, step) && holder != reached {
            ahead = combine(ahead, fork_value(leaf_of(reached)));
            reached = holder;
        }
        values[step] = choose(values[step], ahead, has(own.pops, step));
        let pairs_up = has(own.pops ^ found.unmatched, step);
        ahead = choose(ahead, combine(ahead, restore(step, pairs_up)), pairs_up);
    }
    workgroupBarrier();
}

fn receive(step: u32, value: T, is_meant: bool) {
    values[step] = choose(values[step], combine(values[step], value), is_meant);
}

fn resolve(tile: u32, own: Strip) {
    load_payloads(tile, payloads_of(tile, own));
    let found = survey(tile, own);
    lift_payloads(tile, payloads_of(tile, own));
    fold_to_links(fold_to_survivors(own.survivors), found.link);
    walk_up(own, found);
    receive_from_strips();
    // A node that is never closed reaches to the end.
    receive_from_outside(tile, found, identity(), found.all_contexts);
    @unroll for (var step = 0u; step < ITEMS; step++) {
        values[step] = choose(values[step], identity(), has(own.survivors, step));
    }
    store_results(tile);
}
