// Random access to a table that is a few times the GPU's cache is quicker in passes, each of which
// serves only the indices in its own window of the table. A window has at most `args.window`
// elements, and this dispatch is number `args.turn` of `args.turns`. Only speed depends on choices
// made here.
import plan::UNITS;
import kernel::basics::{divide_up, element_count, second_extent};
import indexed::indices::{index_of, unit_count};

// The indices from `first` on, `length` of them.
struct Window {
    first: u32,
    length: u32,
}

fn is_in(window: Window, index: u32) -> bool { return index - window.first < window.length; }

// The first pass also deals with the indices that are past the table.
fn is_idle(window: Window) -> bool { return window.length == 0u && args.turn > 0u; }

// Indices that lie close together find one another's cache lines as they are. All workgroups look
// at the same few, which are then cached, so a pass that has nothing to do is soon over.
fn are_scattered() -> bool {
    let third = unit_count() / 3u;
    let seen = vec2u(index_of(third), index_of(2u * third));
    let next = vec2u(index_of(third + UNITS), index_of(2u * third + UNITS));
    return any(max(seen, next) - min(seen, next) > vec2u(args.window / 64u));
}

// Every pass comes to the same verdict. It goes by the table as it was bound, since that decided
// which passes there are.
fn find_window() -> Window {
    let windows = divide_up(args.second_extent, args.window);
    if windows > 1u && windows <= args.turns && element_count() >= args.second_extent / 4u {
        if are_scattered() {
            let length = divide_up(second_extent(), windows);
            let first = min(args.turn * length, second_extent());
            return Window(first, min(length, second_extent() - first));
        }
    }
    return Window(0u, select(0u, second_extent(), args.turn == 0u));
}
