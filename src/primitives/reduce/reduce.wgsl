// Reduce. Up to MAX_GROUPS workgroups each fold a share of the tiles into `slots`, and then one
// folds those. For few tiles that happens in the same dispatch, and the fewest take one workgroup.
import plan::{ANY_ORDER, ARRAYS_ARE_WIDE, HAS_KEY, MAX_GROUPS, OUT_BITS, slots};
import kernel::basics::{NONE, THREADS, thread};
import user::{T, T_WORDS, T_pack, T_unpack};
import monoid::ends::{after_initial, report_total};
import tile::tile::tile_count;
import reduce::gather::{gather, hand_in, held, take_ticket};
import elements::array(view = plan::output, BITS = OUT_BITS) as output;
import reduce::share::{Share, share_of};
import reduce::tally::{Tally, nothing, tally_of};
import reduce::winner::join_all;
import reduce::terms(
    Requested = Words, request = request_partial, item = partial, WIDTH = 1u, DEPTH = PARTIALS_EACH
) as partials;
@if(HAS_KEY || (ANY_ORDER && ARRAYS_ARE_WIDE)) import reduce::any_order::fold_tiles;
@else import reduce::in_order::fold_tiles;

const WHOLE = 0u;
const SHARES = 1u;
const PARTIALS = 2u;
const AT_ONCE = 3u;

alias Words = array<u32, T_WORDS>;
const PARTIALS_EACH = (MAX_GROUPS + THREADS - 1u) / THREADS;

fn request_partial(line: u32, share: u32) -> Words {
    var words: Words;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = atomicLoad(&slots[share * T_WORDS + word]);
    }
    return words;
}

fn partial(words: Words, nth: u32, line: u32, share: u32) -> T { return T_unpack(words); }

fn fold_partials(groups: u32) -> Tally {
    return partials::fold_terms(0u, share_of(Share(0u, 1u, groups), thread, THREADS));
}

// A share is consecutive tiles.
fn fold_share(share: u32, groups: u32) -> Tally {
    let each = tile_count() / groups;
    let longer = tile_count() % groups;
    let first = share * each + min(share, longer);
    return fold_tiles(first, first + each - u32(share >= longer));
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
        var tally = nothing();
        if args.phase == PARTIALS {
            tally = fold_partials(groups);
        } else if share != NONE {
            tally = fold_share(share, groups);
        } else if thread < groups {
            tally = tally_of(held, thread);
        }
        folded = join_all(tally);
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
