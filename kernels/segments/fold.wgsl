// How any segmented primitive folds its runs. `fetch_run(link) -> Run` comes from marked.wgsl
// or offsets.wgsl, and fetches the input of one workgroup. Each function whose name ends in
// `_over_run` is walk.wgsl, applied to the function that its name starts with.
struct Run {
    tile: u32,  // Of elements.
    live: u32,  // The items to fold,
    heads: u32, // and those of them that start a segment.
}

var<private> own: Run;

fn index_of(item: u32) -> u32 { return args.first_index + run_start(own.tile) + item; }

// The part of the fold so far that lies in the item's segment.
fn entering(item: u32, folded: user_T) -> user_T {
    var within = folded;
    if has_item(own.heads, item) {
        within = user_identity();
    }
    return within;
}

fn fold_item(item: u32, is_live: bool, before: user_T) -> user_T {
    var through = before;
    if is_live {
        let lifted = user_lift(user_In_unpack(input_item(item)), index_of(item));
        through = pinned(user_combine(entering(item, before), lifted));
    }
    return through;
}

fn fold_run(link: u32) -> T {
    own = fetch_run(link);
    return T(countOneBits(own.heads), fold_item_over_run(user_identity()));
}
