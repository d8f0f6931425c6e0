// How every segmented primitive folds its strips. `fetch_strip(link)`, in segments::marked or
// segments::offsets, has fetched them.
//
// The caller's WGSL never sees an element past the count, and a link of offsets has dead items at
// both ends. Otherwise they come last, where they can spoil only a total: see SKIPS_DEAD in
// segments::walk.
param SKIPS_DEAD;

import plan::IS_REVERSED;
import tile::tile::strip_start;
import marks::masks::has_item;
import monoid::pinned::pinned;
import segments::input::input;
import segments::monoid::T;
import segments::strip::own;
import segments::walk(step = fold_item, SKIPS_DEAD, HAS_WHOLE_PATH = plan::GATHERS)::{
    walk as fold_items,
};

fn index_of(item: u32) -> u32 {
    let place = strip_start(own.tile) + item;
    @if(plan::THROUGH_INDICES) return args.first_index + plan::indices::load(place);
    @else return args.first_index + place;
}

fn cut_at(item: u32, folded: user::T) -> user::T {
    var within = folded;
    if has_item(own.heads, item) {
        within = user::identity();
    }
    return within;
}

// The part of the fold so far that lies in the item's segment, and the part that goes on to the
// next item. A fold starts afresh before a head or, in reverse, after it.
fn entering(item: u32, folded: user::T) -> user::T {
    @if(IS_REVERSED) return folded;
    @else return cut_at(item, folded);
}

fn leaving(item: u32, folded: user::T) -> user::T {
    @if(IS_REVERSED) return cut_at(item, folded);
    @else return folded;
}

fn fold_through(item: u32, is_live: bool, before: user::T) -> user::T {
    var through = before;
    if is_live {
        let lifted = user::lift(user::In_unpack(input::item(item)), index_of(item));
        through = pinned(user::combine(entering(item, before), lifted));
    }
    return through;
}

fn fold_item(item: u32, is_live: bool, before: user::T) -> user::T {
    return leaving(item, fold_through(item, is_live, before));
}

fn fold_strip(link: u32) -> T {
    return T(countOneBits(own.heads), fold_items(user::identity()));
}
