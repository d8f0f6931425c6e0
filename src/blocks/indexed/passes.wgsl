// Random access to a table that is a few times the GPU's cache is quicker in passes, each of which
// serves only the indices in its own window of the table. A window has at most `args.window`
// elements, and this dispatch is number `args.turn` of `args.turns`. Only speed depends on choices
// made here.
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

// Indices that lie close together find one another's cache lines as they are.
fn is_scattered(first_unit: u32, units: u32) -> bool {
    let step = min(units, unit_count() - first_unit) / 4u;
    let seen = vec4u(index_of(first_unit), index_of(first_unit + step),
                     index_of(first_unit + 2u * step), index_of(first_unit + 3u * step));
    let lowest = min(min(seen.x, seen.y), min(seen.z, seen.w));
    return max(max(seen.x, seen.y), max(seen.z, seen.w)) - lowest > args.window / 16u;
}

// For a workgroup that has `units` units from `first_unit` on. Every pass comes to the same verdict.
// It goes by the table as it was bound, since that decided which passes there are.
fn find_window(first_unit: u32, units: u32) -> Window {
    let windows = divide_up(args.second_extent, args.window);
    if windows > 1u && windows <= args.turns && element_count() >= args.second_extent / 4u {
        if is_scattered(first_unit, units) {
            let length = divide_up(second_extent(), windows);
            let first = min(args.turn * length, second_extent());
            return Window(first, min(length, second_extent() - first));
        }
    }
    return Window(0u, select(0u, second_extent(), args.turn == 0u));
}
