// Brings a tile the entries that earlier tiles pushed. A kernel calls `request` before the survey,
// then `offer`, and after a barrier `deliver`.
import plan::{BACKWARDS, FOLDS, GUARDS_LOADS};
import kernel::basics::{NONE, THREADS, thread};
import user::{T, combine, identity};
import tile::tile::ITEMS;
import tree::entries::{ENTRIES, receive};
import tree::jumping::carried;
import tree::links::{locate, tile_pops};
import tree::nodes::{passed, stack_value, tile_node, under};
import tree::spans::Found;
import tree::strips::{has, values};
import tree::survey::{OUTSIDE, Survey};

fn is_outer(found: Survey, step: u32) -> bool {
    return select(has(found.outer, step % 32u), found.link.place == OUTSIDE, step == ITEMS);
}

// From the list of one earlier tile, whose entry at `source` is this strip's `first` from outside.
// A kernel that GUARDS_LOADS has them go straight to `values`, which saves registers.
fn receive_from_tile(source: Found, first: u32, found: Survey, context: T) {
    var is_listed: array<bool, ENTRIES>;
    var down = 0u - first; // Wraps to 0 at that entry.
    @unroll for (var step = 0u; step < ENTRIES; step++) {
        is_listed[step] = is_outer(found, step) & (down <= source.height);
        @if(GUARDS_LOADS) if is_listed[step] {
            values[step] = stack_value(source.leaf, source.height - down);
        }
        @if(!GUARDS_LOADS) {
            let entry = stack_value(source.leaf, source.height - min(down, source.height));
            receive(step, combine(context, entry), is_listed[step]);
        }
        down += u32(is_outer(found, step));
    }
    @if(FOLDS && GUARDS_LOADS) @unroll for (var step = 0u; step < ENTRIES; step++) {
        receive(step, combine(context, values[step]), is_listed[step]);
    }
}

// Follows `locate`. Gives what goes before the entry's value in its list. Under the stack that is
// all there is: nothing for a scan down, and the rest of the stream for a fold up.
fn context_of(source: Found) -> T {
    @if(BACKWARDS) return passed;
    @else {
        if FOLDS && source.leaf != NONE {
            return under(tile_node(source.leaf));
        }
        return identity();
    }
}

// Each thread fetches its own entries, with one search for each tile that holds any.
fn receive_many(tile: u32, found: Survey, root: T) {
    let wanted = countOneBits(found.outer) + u32(!BACKWARDS && is_outer(found, ITEMS));
    var done = 0u;
    var context: T;
    @rolled for (; done < wanted;) {
        let source = locate(tile, found.first_rank + done);
        context = combine(root, context_of(source));
        if source.leaf == NONE {
            break;
        }
        receive_from_tile(source, done, found, context);
        done += source.height + 1u;
    }
    if done < wanted {
        var seen = 0u;
        @unroll for (var step = 0u; step < ENTRIES; step++) {
            seen += u32(is_outer(found, step));
            receive(step, context, is_outer(found, step) && seen > done);
        }
    }
}

// Most tiles need only a few entries from outside. Thread n then fetches the one of rank n, which
// it can do before the survey, and so wait for memory only once.
fn needs_few() -> bool { return tile_pops < THREADS; }

var<private> few_context: T;
var<private> few_value: T;

fn request(tile: u32) {
    few_context = identity();
    few_value = identity();
    if needs_few() && thread < tile_pops + u32(!BACKWARDS) {
        let source = locate(tile, thread);
        few_context = context_of(source);
        if source.leaf != NONE {
            few_value = stack_value(source.leaf, source.height);
        }
    }
}

// `root` goes before each value.
fn offer(root: T) {
    carried[thread] = combine(combine(root, few_context), few_value);
}

fn deliver(tile: u32, found: Survey, root: T) {
    if !needs_few() {
        receive_many(tile, found, root);
    } else if found.link.place == OUTSIDE {
        var rank = found.first_rank;
        @unroll for (var step = 0u; step < ENTRIES; step++) {
            receive(step, carried[rank % THREADS], is_outer(found, step));
            rank += u32(is_outer(found, step));
        }
    }
}
