// Reduce. Up to MAX_GROUPS workgroups each fold a share of the tiles into `slots`, and then one
// folds those. For few tiles that happens in the same dispatch, and the fewest take one workgroup.
import plan::{ARRAYS_ARE_WIDE, FINDS_WINNER, MAX_GROUPS, OUT_BITS, SUITS_ANY_ORDER, slots};
import kernel::basics::{NONE, THREADS, thread};
import user::{T, T_WORDS, combine, identity, T_pack, T_unpack};
import monoid::ends::{after_initial, report_total};
import tile::tile::tile_count;
@if(FINDS_WINNER) import reduce::winner::workgroup_reduce;
@else import collectives::workgroup(monoid = user)::workgroup_reduce;
import reduce::gather::{gather, hand_in, held, take_ticket};
import elements::array(view = plan::output, BITS = OUT_BITS) as output;
@if(SUITS_ANY_ORDER && ARRAYS_ARE_WIDE) import reduce::any_order::fold_share;
@else import reduce::in_order::fold_share;

const WHOLE = 0u;
const SHARES = 1u;
const PARTIALS = 2u;
const AT_ONCE = 3u;

const PARTIALS_PER_THREAD = (MAX_GROUPS + THREADS - 1u) / THREADS;

// Loads are clamped and come first, so that they are in flight together.
fn fold_partials(groups: u32) -> T {
    let first = thread * PARTIALS_PER_THREAD;
    var words: array<array<u32, T_WORDS>, PARTIALS_PER_THREAD>;
    @unroll for (var k = 0u; k < PARTIALS_PER_THREAD; k++) {
        @unroll for (var word = 0u; word < T_WORDS; word++) {
            words[k][word] = atomicLoad(&slots[min(first + k, groups - 1u) * T_WORDS + word]);
        }
    }
    var folded = identity();
    @unroll for (var k = 0u; k < PARTIALS_PER_THREAD; k++) {
        if first + k < groups {
            folded = combine(folded, T_unpack(words[k]));
        }
    }
    return folded;
}

fn work(group: u32) {
    let groups = select(min(tile_count(), MAX_GROUPS), 1u, args.phase == WHOLE);
    if group >= groups {
        return;
    }
    if args.phase == AT_ONCE {
        take_ticket();
    }

    // A share that comes late is folded in this same place, which gives it the same bits.
    var share = group;
    var gathers = false;
    var folded: T;
    loop {
        var term: T;
        if args.phase == PARTIALS {
            term = fold_partials(groups);
        } else if share == NONE {
            term = held;
        } else {
            term = fold_share(share, groups);
        }
        folded = workgroup_reduce(term);
        if args.phase != AT_ONCE || share == NONE {
            break;
        }
        if !gathers {
            if !hand_in(share, groups, folded) {
                return;
            }
            gathers = true;
        }
        share = gather(share, folded);
    }
    if thread != 0u {
        return;
    }

    if args.phase == SHARES {
        var words = T_pack(folded);
        @unroll for (var word = 0u; word < T_WORDS; word++) {
            atomicStore(&slots[group * T_WORDS + word], words[word]);
        }
    } else {
        let result = after_initial(folded);
        report_total(result);
        output::store(0u, user::Out_pack(user::finish(result, 0u)));
    }
}
